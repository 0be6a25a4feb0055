//! Requests, answers and errors, with no front end around them.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value as Json, json};
use teeko::api::{ErrorReport, Menus, Request, Service};
use teeko::database::Catalog;
use teeko::error::Dialect;
use teeko::progress::{Stage, Watch};
use teeko::{Error, Rules};

fn request(url: &str) -> Result<Request, Error> {
    let (route, query) = url.split_once('?').unwrap();
    let pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    Request::parse(route, pairs, &Rules::STANDARD)
}

fn service() -> Service {
    Service::new(Catalog::new(None, crate::solver()), 2)
}

fn answer(service: &Service, url: &str) -> Json {
    serde_json::to_value(service.answer(&request(url).unwrap()).unwrap()).unwrap()
}

#[test]
fn only_what_is_open_or_counted_is_answered_at_once() {
    let service = service();
    let at_once = |url| service.answer_at_once(&request(url).unwrap()).is_some();
    assert!(!at_once("query?game=dao"));
    assert_eq!(service.unsolved(&request("query?game=dao").unwrap()), [Rules::DAO]);
    service.prepare(&Rules::DAO).unwrap();
    assert!(at_once("query?game=dao") && !at_once("stats?game=dao"));
    assert_eq!(answer(&service, "stats?game=dao")["longest"][0]["plies"], 11);
    assert!(at_once("stats?game=dao") && !at_once("puzzle?game=dao"));
    assert_eq!(service.unsolved(&request("stats?game=dao").unwrap()), []);
}

#[test]
fn every_value_has_words_on_request() {
    fn check(json: &Json, worded: bool) -> usize {
        let is_value = json.get("winner").is_some() && json.get("plies").is_some();
        assert_eq!(json.get("words").is_some(), worded && is_value, "{json}");
        let fields = json.as_object().into_iter().flat_map(|fields| fields.values());
        let parts = fields.chain(json.as_array().into_iter().flatten());
        usize::from(is_value) + parts.map(|part| check(part, worded)).sum::<usize>()
    }
    let service = service();
    // `read` and `rules` give no values. `results` and `proof` have a conclusion in words instead.
    let without_words = ["read", "rules", "results", "proof"];
    for route in Request::ROUTES.iter().filter(|route| !without_words.contains(route)) {
        let game = if *route == "review" { "game=dao&moves=a1-a3" } else { "game=dao" };
        for worded in [false, true] {
            let url = format!("{route}?{game}&words={worded}");
            assert!(check(&answer(&service, &url), worded) > 0, "{url}");
        }
    }
    let puzzle = answer(&service, "puzzle?game=dao&plies=3&words");
    let winner = if puzzle["to_move"] == "red" { "Red" } else { "Black" };
    assert_eq!(puzzle["words"], json!(format!("{winner} wins in 3 plies")));
}

#[test]
fn an_error_names_its_option_as_data_and_never_as_a_flag() {
    struct Menu;
    impl Dialect for Menu {
        fn option(&self, name: &str, _: Option<&str>) -> String {
            format!("<{name}>")
        }
    }
    let service = service();
    for (url, option) in [
        ("query?goals=advnced", "goals"),
        ("query?board=9", "board"),
        ("query?board=six", "board"),
        ("query?goals=square6", "goals"),
        ("query?game=dao&drops=alternate", "drops"),
        ("query?scoring=tournament&movement=knight", "movement"),
        ("query?position=4/4/4/4", "board"),
        ("query?position=c3 b2", "moves"),
        ("move?level=god", "level"),
    ] {
        let error = request(url).unwrap_err();
        let explained = error.explain(&Menu);
        assert_eq!(error.option(), Some(option), "{url}");
        assert!(explained.contains('<') && !error.to_string().contains("--"), "{error}");
    }
    let missing = service.answer(&request("query?board=6").unwrap()).unwrap_err();
    assert_eq!(
        missing.to_string(),
        "there is no database for 6x6_standard yet: make it with a solve of 6x6_standard"
    );
}

#[test]
fn routes_that_read_take_a_notation_and_marks_and_report_doubts() {
    let service = service();
    for route in ["query", "analysis", "review", "move"] {
        let doubted = answer(&service, &format!("{route}?moves=C2 C1"));
        assert_eq!(doubted["doubts"][0]["value"], "cs540", "{route}");
        let settled = answer(&service, &format!("{route}?moves=C2 C1&notation=cs540"));
        assert_eq!(settled.get("doubts"), None, "{route}");
    }
    let pasted = answer(&service, "read?text=[(2, 2)] [(1, 2)]&notation=cs540");
    assert_eq!(pasted["moves"], json!(["c3", "c4"]));
    let marked = answer(&service, "read?text=5/1X3/2O2/5/5&marks=O,X&turn=O");
    assert_eq!(marked["position"], "...../.r.../..b../...../..... b");
}

#[test]
fn a_proof_reports_its_progress_and_its_conclusion() {
    let checked = Arc::new(AtomicU64::new(0));
    let heard = Arc::clone(&checked);
    let watch = Watch::new().on_progress(move |progress| {
        heard.fetch_max(progress.done * u64::from(progress.stage == Stage::Proving), Relaxed);
    });
    let service = Service::new(Catalog::new(None, crate::solver().watch(watch)), 2);
    let proof = answer(&service, "proof?board=4");
    assert_eq!((&proof["ok"], &proof["entries"]), (&json!(true), &json!(211_749)));
    assert_eq!(proof["conclusion"], "With perfect play the game is a draw.");
    assert_eq!(checked.load(Relaxed), 211_749);
    assert!(service.answer_at_once(&request("proof?board=4").unwrap()).is_none());
    assert!(request("proof?board=6").unwrap_err().to_string().contains("above 5×5"));
}

#[test]
fn results_that_cannot_be_kept_share_their_move_phases() {
    let first_plies = Arc::new(AtomicU64::new(0));
    let heard = Arc::clone(&first_plies);
    let solver = crate::solver().watch(Watch::new().on_progress(move |progress| {
        heard.fetch_add(u64::from(progress.stage == Stage::Moves && progress.done == 1), Relaxed);
    }));
    let results = answer(&Service::new(Catalog::new(None, solver), 2), "results?words");
    let variants = results["variants"].as_array().unwrap();
    assert_eq!(variants.iter().filter(|variant| variant["agrees"] == true).count(), 18);
    assert_eq!(results["conclusion"][0], "Standard Teeko is a draw under all eight drop variants.");
    assert_eq!(first_plies.load(Relaxed), 2);
}

#[test]
fn a_cost_is_for_the_side_that_chooses() {
    let service = service();
    let cost = |drops| {
        let url = format!("review?goals=advanced&drops={drops}&moves=b2&words");
        answer(&service, &url)["moves"][0]["cost"].clone()
    };
    assert_eq!(cost("standard"), "turns a win into a draw");
    assert_eq!(cost("alternate"), "turns a draw into a loss");
}

#[test]
fn a_caption_is_the_verdict_without_the_drawing_of_a_goal() {
    let service = service();
    let url = "analysis?board=4&goals=xxx/.x.&moves=a4 a1 b4 b1 c4 d2";
    let open = answer(&service, url);
    assert_eq!(open["caption"], open["verdict"]);
    let won = answer(&service, &format!("{url} b3"));
    assert_eq!(won["verdict"], "Black has won with a drawn shape xxx/.x.");
    assert_eq!(won["caption"], "Black has won with a drawn shape");
}

#[test]
fn a_refusal_has_its_ply_and_words_for_the_page() {
    let refusal = |url| {
        let error = request(url).unwrap_err();
        serde_json::to_value(ErrorReport::of(&error, &Menus)).unwrap()
    };
    let occupied = refusal("query?moves=c3 b2 c3");
    assert_eq!(occupied["ply"], 3);
    assert_eq!(occupied["cause"], "ply 3: c3 is occupied");
    assert_eq!(occupied["reason"], "c3 is occupied");
    assert_eq!(
        refusal("query?board=4&no-centre")["words"],
        "an even board has no centre cell: leave out the barred centre or the board"
    );
    for side in ["query?position=bbbb./5/5/5/rrrr. b", "query?position=bbbb./5/5/5/rrrr. r"] {
        assert!(refusal(side)["cause"].as_str().unwrap().contains("both sides have won"));
    }
}
