//! A checked rule set, and its canonical name, such as `5x5_advanced_no-centre`.

use std::fmt;
use std::str::FromStr;

use super::{
    Board, Cell, Description, Drawing, Drops, Game, Goals, Motion, Movement, Pattern, RulesBuilder,
    Scoring, Shape, Start, Stones,
};
use crate::names::serialize_as_text;
use crate::{Error, names};

/// A complete, consistent rule set. Equal games compare equal, however they were spelled.
///
/// [`Display`](std::fmt::Display) gives the canonical name, such as `5x5_advanced_no-centre`, which
/// also names the database file. `parse` reads that name back. The default is Standard Teeko.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) game: Game,
    pub(crate) board: Board,
    pub(crate) goals: Goals,
    pub(crate) drops: Drops,
    pub(crate) no_centre: bool,
    pub(crate) movement: Movement,
    pub(crate) scoring: Scoring,
}

impl Rules {
    /// Standard Teeko: a 5×5 board with 44 goals.
    pub const STANDARD: Rules = Rules::of(Game::Teeko);

    /// Advanced Teeko: a 5×5 board with 58 goals.
    pub const ADVANCED: Rules = Rules { goals: Goals::ADVANCED, ..Rules::STANDARD };

    /// Dao.
    pub const DAO: Rules = Rules::of(Game::Dao);

    /// Neutreeko.
    pub const NEUTREEKO: Rules = Rules::of(Game::Neutreeko);

    /// A game with no option set.
    pub(crate) const fn of(game: Game) -> Rules {
        let description = game.description();
        Rules {
            game,
            board: description.board,
            goals: description.goals,
            drops: Drops::Standard,
            no_centre: false,
            movement: match description.motion {
                Motion::Steps(movement) => movement,
                // A slide begins with a king's step, so the same stones can block both.
                Motion::Slides => Movement::King,
            },
            scoring: Scoring::None,
        }
    }

    /// A builder with no option set.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// The name and value of each option that selects these rules; empty for Standard Teeko.
    /// A switch, such as `no-centre`, has no value.
    ///
    /// ```
    /// let rules = teeko::Rules::builder().board(7).no_centre(true).build()?;
    /// assert_eq!(rules.options(), [("board", Some("7".to_owned())), ("no-centre", None)]);
    /// # Ok::<(), teeko::Error>(())
    /// ```
    pub fn options(&self) -> Vec<(&'static str, Option<String>)> {
        if self.are_fixed() {
            return vec![("game", Some(self.game.name().to_owned()))];
        }
        let standard = Rules::STANDARD;
        let options = [
            (self.board != standard.board, "board", Some(self.board().to_string())),
            (self.goals != standard.goals, "goals", Some(self.goals.to_string())),
            (self.drops != standard.drops, "drops", Some(self.drops.to_string())),
            (self.no_centre, "no-centre", None),
            (self.movement != standard.movement, "movement", Some(self.movement.to_string())),
            (self.scoring != standard.scoring, "scoring", Some(self.scoring.to_string())),
        ];
        let needed = options.into_iter().filter(|&(differs, _, _)| differs);
        needed.map(|(_, name, value)| (name, value)).collect()
    }

    /// Which game is played.
    pub const fn game(&self) -> Game {
        self.game
    }

    /// The number of cells along a side of the board.
    pub const fn board(&self) -> u8 {
        self.board.size()
    }

    /// The stones that each side has.
    #[inline(always)]
    pub const fn stones_each(&self) -> usize {
        self.description().stones_each
    }

    /// The goals. `None` in a game with fixed rules, such as Dao, which has its own.
    pub fn goals(&self) -> Option<Goals> {
        self.as_option(self.goals)
    }

    /// Who chooses the drops. `None` in a game with fixed rules.
    pub fn drops(&self) -> Option<Drops> {
        self.as_option(self.drops)
    }

    /// Whether Black's first stone is barred from the centre.
    pub const fn no_centre(&self) -> bool {
        self.no_centre
    }

    /// How stones move. `None` in a game with fixed rules.
    pub fn movement(&self) -> Option<Movement> {
        self.as_option(self.movement)
    }

    /// Whether wins are scored.
    pub const fn scoring(&self) -> Scoring {
        self.scoring
    }

    fn as_option<T>(&self, value: T) -> Option<T> {
        (!self.are_fixed()).then_some(value)
    }

    #[inline(always)]
    pub(crate) const fn description(&self) -> &'static Description {
        self.game.description()
    }

    /// Whether the game takes no rule options.
    pub(crate) const fn are_fixed(&self) -> bool {
        self.description().fixed.is_some()
    }

    /// The stones on the board in the move phase.
    #[inline(always)]
    pub(crate) const fn all_stones(&self) -> usize {
        2 * self.stones_each()
    }

    #[inline(always)]
    pub(crate) const fn has_drops(&self) -> bool {
        matches!(self.description().start, Start::Drops)
    }

    #[inline(always)]
    pub(crate) const fn motion(&self) -> Motion {
        match self.description().motion {
            Motion::Steps(_) => Motion::Steps(self.movement),
            Motion::Slides => Motion::Slides,
        }
    }

    /// These rules without the options that affect only the drop phase.
    pub(crate) fn move_phase(&self) -> Rules {
        Rules { drops: Drops::Standard, no_centre: false, ..*self }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

/// A rule set's name is also a file name, which cannot hold a slash and has no room for six full
/// drawings. So a drawing is written as the cells of its stones, a dash, and its empty cells:
/// `xxx/oxo` is `a1b1b2c1-a2c2`.
fn shape_in_name(shape: Shape) -> String {
    let Shape::Drawn(drawing) = shape else { return shape.to_string() };
    let list = |cells: Stones| cells.map(|cell| cell.to_string()).collect::<String>();
    let Pattern { stones, empty } = drawing.pattern();
    format!("{}-{}", list(stones), list(empty)).trim_end_matches('-').to_owned()
}

fn drawing_in_name(word: &str) -> Option<Drawing> {
    let cell = |name: &[u8]| Cell::new(name[0].checked_sub(b'a')?, name.get(1)?.checked_sub(b'1')?);
    let cells = |list: &str| list.as_bytes().chunks(2).map(cell).collect::<Option<Stones>>();
    let (stones, empty) = word.split_once('-').unwrap_or((word, ""));
    Drawing::new(Pattern { stones: cells(stones)?, empty: cells(empty)? })
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.are_fixed() {
            return f.pad(self.game.name());
        }
        let goals = self.goals.words(shape_in_name).join("+");
        let board = format!("{0}x{0}", self.board.size());
        let mut parts = vec![board.as_str(), goals.as_str()];
        if self.drops != Rules::STANDARD.drops {
            parts.push(self.drops.name());
        }
        if self.no_centre {
            parts.push("no-centre");
        }
        if self.movement != Rules::STANDARD.movement {
            parts.push(self.movement.name());
        }
        if self.scoring != Rules::STANDARD.scoring {
            parts.push("scored");
        }
        f.pad(&parts.join("_"))
    }
}

/// Reads a name, in either letter case.
impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Rules, Error> {
        const EXAMPLES: &[&str] = &[
            "5x5_standard",
            "5x5_advanced_no-centre",
            "6x6_line+diamond_knight",
            "dao",
            "neutreeko",
        ];
        let unknown = || names::unknown("rules", name, EXAMPLES);
        let lower = name.trim().to_ascii_lowercase();
        let mut games = Game::ALL.iter().map(|&game| Rules::of(game));
        if let Some(fixed) = games.find(|rules| rules.are_fixed() && lower == rules.game.name()) {
            return Ok(fixed);
        }
        let mut parts = lower.split('_').peekable();
        let board = parts.next().ok_or_else(unknown)?;
        let goals = parts.next().ok_or_else(unknown)?;
        let drawn = |word: &str| drawing_in_name(word).map_or(word.to_owned(), |d| d.to_string());
        let goals = goals.split('+').map(drawn).collect::<Vec<_>>().join(",");
        let mut builder = Rules::builder().option("board", board)?.option("goals", &goals)?;
        if let Some(drops) = parts.next_if_map(|part| part.parse().map_err(|_| part)) {
            builder = builder.drops(drops);
        }
        builder = builder.no_centre(parts.next_if_eq(&"no-centre").is_some());
        if let Some(movement) = parts.next_if_map(|part| part.parse().map_err(|_| part)) {
            builder = builder.movement(movement);
        }
        if parts.next_if_eq(&"scored").is_some() {
            builder = builder.scoring(Scoring::Tournament);
        }
        if parts.next().is_some() {
            return Err(unknown());
        }
        builder.build()
    }
}

serialize_as_text!(Rules);
