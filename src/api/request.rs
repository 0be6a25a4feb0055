//! A request to a service: its route and parameters, parsed and checked.

use std::str::FromStr;

use crate::analysis::{Level, Player};
use crate::error::Error;
use crate::game::{Colour, Outcome, Position, Record, Rules, RulesBuilder, switch};
use crate::notation::{Doubt, Reader};
use crate::proof::steele;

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
    DrawPuzzle { seed: u64 },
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
            "puzzle" => Route::Database(given.take_puzzle()?),
            "stats" => Route::Database(DatabaseRoute::Stats),
            "read" => Route::Read(given.take_pasted(&rules)?),
            "proof" if rules.is_large() => {
                let cause = "a proof above 5×5 takes too long for a request";
                return Err(Error::request(cause, "Choose a smaller board").blaming("board"));
            }
            "proof" => Route::Database(DatabaseRoute::Proof),
            "rules" => Route::Rules,
            "results" => Route::Results,
            _ => {
                let mend = format!("choose from {}", Request::ROUTES.join(", "));
                return Err(Error::request(format!("there is no route {name:?}"), mend));
            }
        };
        let with_words = given.take_switch("words")?;
        Ok(Request { rules, route, with_words, doubts: given.finish()? })
    }

    /// Whether the answer may take a pass over a whole table.
    #[doc(hidden)]
    pub const fn reads_whole_table(&self) -> bool {
        matches!(
            self.route,
            Route::Database(
                DatabaseRoute::Puzzle { .. }
                    | DatabaseRoute::DrawPuzzle { .. }
                    | DatabaseRoute::Stats
                    | DatabaseRoute::Proof
            )
        )
    }

    /// The rule sets whose databases the answer needs.
    pub(super) fn rule_sets(&self) -> Vec<Rules> {
        match self.route {
            Route::Database(_) => vec![self.rules],
            Route::Results => steele::variants(),
            Route::Read(_) | Route::Rules => Vec::new(),
        }
    }
}

/// More than any route takes. The limit keeps the quadratic search for repeated names cheap.
const MAX_PARAMETERS: usize = 32;

/// A request's parameters, which arrive as pairs of strings.
///
/// A route takes each parameter that it knows, and [`Parameters::finish`] refuses any that is left.
struct Parameters {
    /// The names and values that have not been taken yet.
    given: Vec<(String, String)>,
    /// The names that the route has asked for.
    known: Vec<&'static str>,
    /// Warnings that the game which was taken could also be read in another notation.
    doubts: Vec<Doubt>,
}

impl Parameters {
    fn new(pairs: impl Iterator<Item = (String, String)>) -> Result<Parameters, Error> {
        let mut given: Vec<(String, String)> = Vec::new();
        for (mut name, text) in pairs {
            if matches!(name.as_str(), "no-center" | "no_centre") {
                name = "no-centre".to_owned();
            }
            if given.iter().any(|(earlier, _)| *earlier == name) {
                let cause = format!("the parameter {name:?} is given twice");
                return Err(Error::request(cause, "give it once"));
            }
            if given.len() == MAX_PARAMETERS {
                return Err(Error::request("there are too many parameters", "give fewer"));
            }
            given.push((name, text));
        }
        Ok(Parameters { given, known: Vec::new(), doubts: Vec::new() })
    }

    fn take_even_if_blank(&mut self, wanted: &'static str) -> Option<String> {
        self.known.push(wanted);
        let at = self.given.iter().position(|(name, _)| name == wanted)?;
        Some(self.given.remove(at).1)
    }

    /// A blank value counts as left out, because an HTML form sends its blank fields too.
    fn take(&mut self, name: &'static str) -> Option<String> {
        self.take_even_if_blank(name).filter(|text| !text.is_empty())
    }

    fn take_switch(&mut self, name: &'static str) -> Result<bool, Error> {
        let Some(text) = self.take_even_if_blank(name) else { return Ok(false) };
        switch(name, &text)
    }

    fn take_number<T: FromStr>(&mut self, name: &'static str) -> Result<Option<T>, Error> {
        let refused = |_| {
            let cause = format!("{name} is not a whole number, or is too large");
            Error::request(cause, "give a number such as 5").blaming(name)
        };
        self.take(name).map(|text| text.parse().map_err(refused)).transpose()
    }

    /// The parameter `seed`, or a random seed if it is left out.
    fn take_seed(&mut self) -> Result<u64, Error> {
        Ok(self.take_number("seed")?.unwrap_or_else(|| fastrand::u64(..)))
    }

    fn take_puzzle(&mut self) -> Result<DatabaseRoute, Error> {
        let outcome = self.take("outcome").map_or(Ok(Outcome::Win), |text| text.parse())?;
        let (plies, seed) = (self.take_number("plies")?, self.take_seed()?);
        match (outcome, plies) {
            (Outcome::Win, _) => {
                Ok(DatabaseRoute::Puzzle { plies: plies.unwrap_or(DEFAULT_PUZZLE_PLIES), seed })
            }
            (Outcome::Draw, None) => Ok(DatabaseRoute::DrawPuzzle { seed }),
            (Outcome::Draw, Some(_)) => {
                Err(Error::request("a draw has no length", "leave out plies").blaming("plies"))
            }
            (Outcome::Loss, _) => {
                Err(Error::request("a lost position is no puzzle", "ask for win or draw")
                    .blaming("outcome"))
            }
        }
    }

    /// A reader for `notation` and `marks`, and the side that `turn` names, perhaps by its mark.
    fn take_reader(&mut self) -> Result<(Reader, Option<Colour>), Error> {
        let notation = self.take("notation").map(|text| text.parse()).transpose()?;
        let marks = self.take("marks").map(|text| text.parse()).transpose()?;
        let reader = Reader::new(notation, marks);
        let turn = self.take("turn").map(|text| reader.side(&text)).transpose()?;
        Ok((reader, turn))
    }

    fn take_game(&mut self, rules: &Rules) -> Result<Record, Error> {
        let position = self.take("position");
        let moves = self.take("moves").unwrap_or_default();
        let (reader, turn) = self.take_reader()?;
        let game = reader.game(rules, position.as_deref(), turn, &moves)?;
        self.doubts = reader.doubts(rules, position.as_deref(), &moves);
        Ok(game)
    }

    /// Reads the parameter `text`, which may be a position or a game.
    fn take_pasted(&mut self, rules: &Rules) -> Result<Record, Error> {
        let text = self.take("text").unwrap_or_default();
        let (reader, turn) = self.take_reader()?;
        let (game, doubts) = reader.pasted(rules, &text, turn)?;
        self.doubts = doubts;
        Ok(game)
    }

    /// `None` if no rule option is given.
    fn take_rules(&mut self) -> Result<Option<Rules>, Error> {
        let mut builder = Rules::builder();
        for &name in RulesBuilder::OPTIONS {
            let text =
                if name == "no-centre" { self.take_even_if_blank(name) } else { self.take(name) };
            if let Some(text) = text {
                builder = builder.option(name, &text)?;
            }
        }
        // `finish` lists the rule options itself, after the route's own parameters.
        self.known.clear();
        if builder == Rules::builder() {
            return Ok(None);
        }
        Ok(Some(builder.build()?))
    }

    /// Refuses any parameter that was not taken, so that a mistyped name is never silently ignored.
    /// Returns the doubts about how the game was read.
    fn finish(self) -> Result<Vec<Doubt>, Error> {
        let Some((name, _)) = self.given.first() else { return Ok(self.doubts) };
        let known = [&self.known, RulesBuilder::OPTIONS].concat().join(", ");
        Err(Error::request(
            format!("this route has no parameter {name:?}"),
            format!("It takes {known}"),
        ))
    }
}
