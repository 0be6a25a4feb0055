//! The report on a rule set.

use serde::Serialize;

use super::fields::{AsText, RuleFields};
use super::wording;
use crate::analysis::Level;
use crate::game::{Cell, Drawing, Drops, Game, Movement, Position, Rules, Scoring, Shape};

/// The object of `rules --json`.
#[derive(Clone, Debug, Serialize)]
pub struct RulesReport {
    #[serde(flatten)]
    titled: TitledRules,
    flags: String,
    start: AsText<Position>,
    description: Vec<String>,
    shapes: Vec<ShapeFields>,
    options: Options,
}

#[derive(Clone, Debug, Serialize)]
struct TitledRules {
    #[serde(flatten)]
    fields: RuleFields,
    title: String,
}

#[derive(Clone, Debug, Serialize)]
struct ShapeFields {
    shape: AsText<Shape>,
    name: String,
    count: usize,
    points: Option<u8>,
    example: Option<Vec<AsText<Cell>>>,
    drawings: Vec<String>,
    pictures: Vec<AsText<Drawing>>,
}

#[derive(Clone, Debug, Serialize)]
struct Options {
    game: Vec<AsText<&'static Game>>,
    drops: Vec<DropOrder>,
    movement: Vec<AsText<&'static Movement>>,
    scoring: Vec<AsText<&'static Scoring>>,
}

#[derive(Clone, Debug, Serialize)]
struct DropOrder {
    name: &'static str,
    choosers: String,
}

impl RulesReport {
    /// Describes the rules, and lists the other values of each option.
    pub fn new(rules: &Rules) -> RulesReport {
        let shape = |(shape, places): (Shape, Vec<Vec<Cell>>)| ShapeFields {
            shape: AsText(shape),
            name: wording::shape(shape),
            count: places.len(),
            points: rules.scoring().points(shape),
            example: places.first().map(|cells| cells.iter().copied().map(AsText).collect()),
            drawings: rules.drawings(shape),
            pictures: rules.drawings_of(shape).map(AsText).collect(),
        };
        let order =
            |&drops: &Drops| DropOrder { name: drops.name(), choosers: wording::choosers(drops) };
        RulesReport {
            titled: TitledRules::new(rules),
            flags: rules.flags(),
            start: AsText(Position::start(rules)),
            description: wording::description(rules),
            shapes: rules.winning_places().into_iter().map(shape).collect(),
            options: Options {
                game: Game::ALL.iter().map(AsText).collect(),
                drops: Drops::ALL.iter().map(order).collect(),
                movement: Movement::ALL.iter().map(AsText).collect(),
                scoring: Scoring::ALL.iter().map(AsText).collect(),
            },
        }
    }
}

impl TitledRules {
    fn new(rules: &Rules) -> TitledRules {
        TitledRules { fields: RuleFields::new(rules), title: wording::title(rules) }
    }
}

/// The body of the route `rules`: a rule set, the page's guide to it, and the further choices that
/// the page's dialogs list.
#[derive(Debug, Serialize)]
pub(super) struct RulesWithChoices {
    #[serde(flatten)]
    rules: RulesReport,
    guide: Guide,
    games: Vec<GameFields>,
    levels: Vec<&'static str>,
    named_shapes: Vec<NamedShape>,
    large_boards: Vec<TitledRules>,
}

#[derive(Debug, Serialize)]
struct Guide {
    aim: String,
    turns: String,
}

#[derive(Debug, Serialize)]
struct GameFields {
    game: AsText<Game>,
    title: &'static str,
    stones_each: usize,
    takes_options: bool,
}

/// A goal that the option `goals` may name, if the board is large enough.
#[derive(Debug, Serialize)]
struct NamedShape {
    shape: AsText<Shape>,
    name: String,
    pictures: Vec<AsText<Drawing>>,
}

impl RulesWithChoices {
    pub(super) fn new(rules: &Rules, large_rule_sets: &[Rules]) -> RulesWithChoices {
        let game = |&game: &Game| GameFields {
            game: AsText(game),
            title: game.title(),
            stones_each: game.description().stones_each,
            takes_options: game.description().fixed.is_none(),
        };
        let named = |shape: Shape| NamedShape {
            shape: AsText(shape),
            name: wording::shape(shape),
            pictures: shape.drawings().map(AsText).collect(),
        };
        RulesWithChoices {
            rules: RulesReport::new(rules),
            guide: Guide { aim: wording::aim(rules), turns: wording::turns(rules) },
            games: Game::ALL.iter().map(game).collect(),
            levels: Level::ALL.iter().map(|level| level.name()).collect(),
            named_shapes: Shape::offered().map(named).collect(),
            large_boards: large_rule_sets.iter().map(TitledRules::new).collect(),
        }
    }
}
