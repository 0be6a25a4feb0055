//! What can be asked of a service.

use super::parameters::Parameters;
use super::steele::steele_variants;
use crate::analysis::{Level, Player};
use crate::error::Error;
use crate::game::{Position, Record, Rules};
use crate::notation::Doubt;

const PUZZLE_PLIES: u16 = 5;

/// A question whose rules and input have been checked.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) rules: Rules,
    pub(super) question: Question,
    /// Whether each value is also given in words.
    pub(super) worded: bool,
    pub(super) doubts: Vec<Doubt>,
}

#[derive(Clone, Debug)]
pub(super) enum Question {
    /// One that the database of the request's rules answers.
    Ask(Look),
    Read(Record),
    Rules,
    Results,
}

#[derive(Clone, Debug)]
pub(super) enum Look {
    Query(Position),
    Analysis(Record),
    Review(Record),
    Move(Position, Player),
    Puzzle { plies: u16, seed: u64 },
    Stats,
    Proof,
}

impl Request {
    /// The names that [`Request::parse`] takes.
    pub const ROUTES: &[&str] = &[
        "query", "analysis", "review", "move", "read", "puzzle", "rules", "stats", "results",
        "proof",
    ];

    /// Reads a route's parameters. Without a rule option among them, it is under `default_rules`.
    pub fn parse(
        route: &str,
        parameters: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
        default_rules: &Rules,
    ) -> Result<Request, Error> {
        let pairs = parameters.into_iter().map(|(name, text)| (name.into(), text.into()));
        Request::from_parameters(route, Parameters::new(pairs)?, default_rules)
    }

    fn from_parameters(
        route: &str,
        mut given: Parameters,
        default_rules: &Rules,
    ) -> Result<Request, Error> {
        let rules = given.take_rules()?.unwrap_or(*default_rules);
        let seed = |given: &mut Parameters| -> Result<u64, Error> {
            Ok(given.take_number("seed")?.unwrap_or_else(|| fastrand::u64(..)))
        };
        let question = match route {
            "query" => Question::Ask(Look::Query(given.take_game(&rules)?.position())),
            "analysis" => Question::Ask(Look::Analysis(given.take_game(&rules)?)),
            "review" => Question::Ask(Look::Review(given.take_game(&rules)?)),
            "move" => {
                let position = given.take_game(&rules)?.position();
                let level = given.take("level").map_or(Ok(Level::Perfect), |name| name.parse())?;
                Question::Ask(Look::Move(position, Player::new(level, seed(&mut given)?)))
            }
            "puzzle" => {
                let plies = given.take_number("plies")?.unwrap_or(PUZZLE_PLIES);
                Question::Ask(Look::Puzzle { plies, seed: seed(&mut given)? })
            }
            "stats" => Question::Ask(Look::Stats),
            "read" => Question::Read(given.take_pasted(&rules)?),
            "proof" if rules.is_large() => {
                let cause = "a proof above 5×5 takes too long for a request";
                return Err(Error::request(Some("board"), cause, "Choose a smaller board"));
            }
            "proof" => Question::Ask(Look::Proof),
            "rules" => Question::Rules,
            "results" => Question::Results,
            _ => {
                let mend = format!("choose from {}", Request::ROUTES.join(", "));
                return Err(Error::request(None, format!("there is no route {route:?}"), mend));
            }
        };
        let worded = given.take_switch("words")?;
        given.finish().map(|doubts| Request { rules, question, worded, doubts })
    }

    /// Whether the answer may take a pass over a whole table.
    pub const fn reads_whole_table(&self) -> bool {
        matches!(self.question, Question::Ask(Look::Puzzle { .. } | Look::Stats | Look::Proof))
    }

    /// Those whose databases it needs.
    pub(super) fn rule_sets(&self) -> Vec<Rules> {
        match self.question {
            Question::Ask(_) => vec![self.rules],
            Question::Results => steele_variants(),
            Question::Read(_) | Question::Rules => Vec::new(),
        }
    }
}
