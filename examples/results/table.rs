//! The rows of the results table, and the page made from them.

use std::collections::HashSet;

use teeko::game::{Colour, Drops, Game, Goals, Movement, Outcome, Scoring};
use teeko::proof::steele;
use teeko::{Database, Error, Position, Rules, Value};

pub const HEADING: &str =
    "rules\tsource\tstart\topenings\twins\tdraws\tlosses\tlongest\tlongest_position";

/// Everything in the page after this line is generated.
const MARKER: &str = "<!-- Generated from data/results.tsv: edit nothing below. -->\n";

const STEELE: &str = "https://pcarrier.com/teeko/archives/text/teeko-summary.txt";

const BARRED: &str = "The 16 variants with the centre barred";
const MOVEMENTS: &str = "Other movements";

pub fn rule_sets() -> Result<Vec<Rules>, Error> {
    let both_goals = [Goals::STANDARD, Goals::ADVANCED].map(|goals| Rules::builder().goals(goals));
    let mut builders = Vec::new();
    for barred in [false, true] {
        for goals in both_goals {
            builders.extend(Drops::ALL.iter().map(|&drops| goals.drops(drops).no_centre(barred)));
        }
    }
    builders.extend(
        [false, true].map(|barred| Rules::builder().scoring(Scoring::Tournament).no_centre(barred)),
    );
    for movement in [Movement::Orthogonal, Movement::Knight] {
        builders.extend(both_goals.map(|goals| goals.movement(movement)));
    }
    for goals in ["line,hollow-diamond", "line,hollow-square3", "standard,tilted-square"] {
        builders.push(Rules::builder().goals(goals.parse()?));
    }
    for size in [4, 6, 7] {
        builders.extend(both_goals.map(|goals| goals.board(size)));
    }
    let mut rule_sets =
        builders.into_iter().map(|builder| builder.build()).collect::<Result<Vec<_>, _>>()?;
    rule_sets.extend([Rules::DAO, Rules::NEUTREEKO]);
    Ok(rule_sets)
}

/// `draw`, `B13` for a Black win in 13 plies, or `B13:2` if it is worth 2 points.
fn abbreviate(value: Value, to_move: Colour) -> String {
    let points = value.points().map_or(String::new(), |points| format!(":{points}"));
    match value.winner(to_move).zip(value.plies()) {
        None => "draw".to_owned(),
        Some((Colour::Black, plies)) => format!("B{plies}{points}"),
        Some((Colour::Red, plies)) => format!("R{plies}{points}"),
    }
}

pub fn row(database: &Database) -> Result<String, Error> {
    let rules = database.rules();
    let stats = database.stats()?;
    let start = Position::start(rules);
    let mut openings = database.moves(&start)?;
    openings.sort_by_key(|opening| {
        (opening.choice.from(), opening.choice.to().rank(), opening.choice.to())
    });
    // Of the openings that are rotations or reflections of each other, only the first is listed.
    let mut listed = HashSet::new();
    openings.retain(|opening| listed.insert(opening.position.symmetry_id()));
    let openings = openings
        .iter()
        .map(|opening| format!("{} {}", opening.choice, abbreviate(opening.value, Colour::Black)));
    let count = |outcome| {
        let rows = stats.histogram.iter().filter(|row| row.value.outcome() == outcome);
        rows.map(|row| row.count).sum::<u64>().to_string()
    };
    let longest = stats.longest.first();
    let fields = [
        rules.to_string(),
        if steele::variants().contains(rules) { "Steele" } else { "ours" }.to_owned(),
        abbreviate(database.value(&start)?, Colour::Black),
        openings.collect::<Vec<_>>().join(", "),
        count(Outcome::Win),
        count(Outcome::Draw),
        count(Outcome::Loss),
        longest.map_or("-".to_owned(), |win| abbreviate(win.value, win.position.to_move())),
        longest.map_or("-".to_owned(), |win| win.position.to_string()),
    ];
    Ok(fields.join("\t"))
}

fn section(rules: &Rules) -> &'static str {
    if rules.game() != Game::Teeko {
        "Other games"
    } else if rules.board() != 5 {
        "Other boards"
    } else if !matches!(rules.goals(), Some(Goals::STANDARD | Goals::ADVANCED)) {
        "Other goals"
    } else if rules.scoring() != Scoring::None {
        "Tournament scoring"
    } else if rules.movement() != Some(Movement::King) {
        MOVEMENTS
    } else if rules.no_centre() {
        BARRED
    } else {
        "Steele's 16 variants"
    }
}

/// What stands between a section's heading and its first row.
fn section_start(section: &str) -> String {
    let all_columns = "| Rules | Start | Result | Openings | Wins | Draws | Losses | Longest win |\n\
                       |---|---|---|---|--:|--:|--:|---|\n";
    match section {
        BARRED => {
            "Barring the centre takes away the opening c3. The other columns are as above.\n\n\
                   | Rules | Start | Result |\n|---|---|---|\n"
                .to_owned()
        }
        MOVEMENTS => format!(
            "The abstract of [Steele's summary]({STEELE}) says that he also\n\
             considered knight moves. We have not seen his figures for them.\n\n{all_columns}"
        ),
        _ => all_columns.to_owned(),
    }
}

/// The page with its tables made afresh. `None` if the page or the table is not as expected.
pub fn page(old: &str, table: &str) -> Option<String> {
    let mut page = old.split_once(MARKER)?.0.to_owned() + MARKER;
    let mut last_section = "";
    for row in table.lines().skip(1) {
        let [name, source, start, openings, wins, draws, losses, longest, position] =
            row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let section = section(&name.parse().ok()?);
        if section != last_section {
            last_section = section;
            page += &format!("\n## {section}\n\n{}", section_start(section));
        }
        if section == BARRED {
            page += &format!("| `{name}` | **{start}** | {source} |\n");
            continue;
        }
        let counts: [f64; 3] = [wins.parse().ok()?, draws.parse().ok()?, losses.parse().ok()?];
        let shares = counts
            .map(|count| format!("{:.1}%", 100.0 * count / counts.iter().sum::<f64>()))
            .join(" | ");
        page += &format!(
            "| `{name}` | **{start}** | {source} | {openings} | {shares} | {longest} `{position}` |\n"
        );
    }
    Some(page)
}
