//! Every row of `data/expected`, which another solver computed.

use std::collections::BTreeMap;

use teeko::game::{Colour, Outcome};
use teeko::notation::Reader;
use teeko::proof::Verifier;
use teeko::{Database, Position, Value};

use crate::{position, solved};

const LARGE: &str = "--board 6 --goals standard";

/// The rows of one table, for the named goals and then for the drawn and hollow ones.
macro_rules! rows {
    ($name:literal) => {
        [
            include_str!(concat!("../../data/expected/", $name)),
            include_str!(concat!("../../data/expected/shapes/", $name)),
        ]
        .into_iter()
        .flat_map(|table| table.lines().skip(1))
        .map(|line| line.split('\t').collect::<Vec<_>>())
    };
}

fn or_dash(number: Option<impl ToString>) -> String {
    number.map_or("-".to_owned(), |number| number.to_string())
}

fn fields(value: Value, to_move: Colour) -> [String; 3] {
    let winner = value.winner(to_move).map_or("draw", Colour::name);
    [winner.to_owned(), or_dash(value.plies()), or_dash(value.points())]
}

#[test]
fn starts() {
    for row in rows!("starts.tsv") {
        let database = solved(row[0]);
        let value = database.value(&Position::start(database.rules())).unwrap();
        assert_eq!(fields(value, Colour::Black), row[1..], "{row:?}");
    }
}

#[test]
fn openings() {
    for row in rows!("openings.tsv") {
        let database = solved(row[0]);
        let opening = Reader::default().one_move(database.rules(), row[1]).unwrap();
        let moves = database.moves(&Position::start(database.rules())).unwrap();
        let rated = moves.iter().find(|rated| rated.choice == opening).unwrap();
        assert_eq!(fields(rated.value, Colour::Black), row[2..], "{row:?}");
    }
}

#[test]
fn positions() {
    for row in rows!("positions.tsv") {
        let database = solved(row[0]);
        let position = position(&database, row[1]);
        assert_eq!(position.to_string(), row[1]);
        assert_eq!(
            fields(database.value(&position).unwrap(), position.to_move()),
            row[2..],
            "{row:?}"
        );
    }
}

/// The expected rows of each rule set, without their first column.
fn expected_histograms() -> BTreeMap<&'static str, Vec<String>> {
    let mut histograms = BTreeMap::<_, Vec<_>>::new();
    for row in rows!("histograms.tsv") {
        histograms.entry(row[0]).or_default().push(row[1..].join(" "));
    }
    histograms.values_mut().for_each(|rows| rows.sort());
    histograms
}

fn histogram(database: &Database, wanted: impl Fn(usize, Outcome) -> bool) -> Vec<String> {
    let rows = database
        .stats()
        .unwrap()
        .histogram
        .into_iter()
        .filter(|row| wanted(row.stones, row.value.outcome()));
    let mut rows: Vec<_> = rows
        .map(|row| {
            let (plies, points) = (or_dash(row.value.plies()), or_dash(row.value.points()));
            format!("{} {} {plies} {points} {}", row.stones, row.value.outcome().name(), row.count)
        })
        .collect();
    rows.sort();
    rows
}

#[test]
fn histograms() {
    let all = expected_histograms();
    for (flags, expected) in all.iter().filter(|(flags, _)| **flags != LARGE) {
        // The move phase is listed once, with the standard drops, and must be the same under all.
        let usual_drops = &all[flags.split(" --drops").next().unwrap()];
        let moves =
            usual_drops.iter().filter(|row| row.starts_with('8') && flags.contains("--drops"));
        let expected: Vec<_> = expected.iter().chain(moves).cloned().collect();
        assert_eq!(histogram(&solved(flags), |_, _| true), expected, "{flags}");
    }
}

#[test]
#[ignore = "needs 1 GB and half a minute; .ci/run runs it"]
fn six_by_six_matches_and_is_proved() {
    let database = solved(LARGE);
    let decided_moves =
        histogram(&database, |stones, outcome| stones == 8 && outcome != Outcome::Draw);
    assert_eq!(decided_moves, expected_histograms()[LARGE]);
    assert!(Verifier::new().verify(&database).unwrap().holds());
}
