//! A request to a service: its route and parameters, parsed and checked.

use super::parameters::Parameters;
use super::steele::steele_variants;
use crate::analysis::{Level, Player};
use crate::error::Error;
use crate::game::{Position, Record, Rules};
use crate::notation::Doubt;

const DEFAULT_PUZZLE_PLIES: u16 = 5;

/// A route with its parameters, whose rules and input have been checked.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) rules: Rules,
    pub(super) route: Route,
    /// Whether each value is also given in words.
    pub(super) with_words: bool,
    pub(super) doubts: Vec<Doubt>,
}

/// A route, with the input that it was given.
#[derive(Clone, Debug)]
pub(super) enum Route {
    Database(DatabaseRoute),
    Read(Record),
    Rules,
    Results,
}

/// A route that is answered from one database, that of the request's rules.
#[derive(Clone, Debug)]
pub(super) enum DatabaseRoute {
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

    /// Reads a route's parameters. If none of them is a rule option, `default_rules` apply.
    pub fn parse(
        route: &str,
        parameters: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
        default_rules: &Rules,
    ) -> Result<Request, Error> {
        let pairs = parameters.into_iter().map(|(name, text)| (name.into(), text.into()));
        Request::from_parameters(route, Parameters::new(pairs)?, default_rules)
    }

    fn from_parameters(
        name: &str,
        mut given: Parameters,
        default_rules: &Rules,
    ) -> Result<Request, Error> {
        let rules = given.take_rules()?.unwrap_or(*default_rules);
        let route = match name {
            "query" => Route::Database(DatabaseRoute::Query(given.take_game(&rules)?.position())),
            "analysis" => Route::Database(DatabaseRoute::Analysis(given.take_game(&rules)?)),
            "review" => Route::Database(DatabaseRoute::Review(given.take_game(&rules)?)),
            "move" => {
                let position = given.take_game(&rules)?.position();
                let level = given.take("level").map_or(Ok(Level::Perfect), |text| text.parse())?;
                let player = Player::new(level, given.take_seed()?);
                Route::Database(DatabaseRoute::Move(position, player))
            }
            "puzzle" => {
                let plies = given.take_number("plies")?.unwrap_or(DEFAULT_PUZZLE_PLIES);
                Route::Database(DatabaseRoute::Puzzle { plies, seed: given.take_seed()? })
            }
            "stats" => Route::Database(DatabaseRoute::Stats),
            "read" => Route::Read(given.take_pasted(&rules)?),
            "proof" if rules.is_large() => {
                let cause = "a proof above 5×5 takes too long for a request";
                return Err(Error::request(Some("board"), cause, "Choose a smaller board"));
            }
            "proof" => Route::Database(DatabaseRoute::Proof),
            "rules" => Route::Rules,
            "results" => Route::Results,
            _ => {
                let mend = format!("choose from {}", Request::ROUTES.join(", "));
                return Err(Error::request(None, format!("there is no route {name:?}"), mend));
            }
        };
        let with_words = given.take_switch("words")?;
        Ok(Request { rules, route, with_words, doubts: given.finish()? })
    }

    /// Whether the answer may take a pass over a whole table.
    pub const fn reads_whole_table(&self) -> bool {
        matches!(
            self.route,
            Route::Database(
                DatabaseRoute::Puzzle { .. } | DatabaseRoute::Stats | DatabaseRoute::Proof
            )
        )
    }

    /// The rule sets whose databases the answer needs.
    pub(super) fn rule_sets(&self) -> Vec<Rules> {
        match self.route {
            Route::Database(_) => vec![self.rules],
            Route::Results => steele_variants(),
            Route::Read(_) | Route::Rules => Vec::new(),
        }
    }
}
