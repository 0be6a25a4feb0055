//! Writes and reads a rule set's canonical name, such as `5x5_advanced_no-centre`.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Drawing, Game, Pattern, Rules, RulesError, Scoring, Shape, Stones};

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
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Rules, RulesError> {
        const EXAMPLES: &[&str] = &[
            "5x5_standard",
            "5x5_advanced_no-centre",
            "6x6_line+diamond_knight",
            "dao",
            "neutreeko",
        ];
        let unknown = || RulesError::unknown("rules", name, EXAMPLES);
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
