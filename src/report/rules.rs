//! The JSON of a rule set.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::analysis::Level;
use crate::game::{Cell, Drawing, Drops, Game, Movement, Position, Rules, Scoring, Shape};
use crate::wording;

/// Serialises as the rule set's name and a field for each option. An option that the game lacks is
/// null.
#[derive(Clone, Copy, Debug)]
pub(super) struct RuleOptions(pub(super) Rules);

impl Serialize for RuleOptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let RuleOptions(rules) = self;
        let mut fields = serializer.serialize_struct("RuleOptions", 8)?;
        fields.serialize_field("rules", rules)?;
        fields.serialize_field("game", &rules.game())?;
        fields.serialize_field("board", &rules.board())?;
        fields.serialize_field("goals", &rules.goals())?;
        fields.serialize_field("drops", &rules.drops())?;
        fields.serialize_field("no_centre", &rules.no_centre())?;
        fields.serialize_field("movement", &rules.movement())?;
        fields.serialize_field("scoring", &rules.scoring())?;
        fields.end()
    }
}

/// The object of `rules --json`.
#[derive(Clone, Debug, Serialize)]
pub struct RulesReport {
    #[serde(flatten)]
    titled: TitledRules,
    flags: String,
    start: Position,
    description: Vec<String>,
    shapes: Vec<PlacedShape>,
    options: Options,
}

#[derive(Clone, Debug, Serialize)]
struct TitledRules {
    #[serde(flatten)]
    options: RuleOptions,
    title: String,
}

#[derive(Clone, Debug, Serialize)]
struct PlacedShape {
    shape: Shape,
    name: String,
    count: usize,
    points: Option<u8>,
    drawings: Vec<String>,
    pictures: Vec<Drawing>,
}

#[derive(Clone, Debug, Serialize)]
struct Options {
    game: &'static [Game],
    drops: Vec<DropOrder>,
    movement: &'static [Movement],
    scoring: &'static [Scoring],
}

#[derive(Clone, Debug, Serialize)]
struct DropOrder {
    name: &'static str,
    choosers: String,
}

impl RulesReport {
    /// Describes the rules, and lists the other values of each option.
    pub fn new(rules: &Rules) -> RulesReport {
        let shape = |(shape, places): (Shape, Vec<Vec<Cell>>)| PlacedShape {
            shape,
            name: shape.title(),
            count: places.len(),
            points: rules.scoring().points(shape),
            drawings: rules.drawings(shape),
            pictures: rules.drawings_of(shape).collect(),
        };
        let order =
            |&drops: &Drops| DropOrder { name: drops.name(), choosers: wording::choosers(drops) };
        RulesReport {
            titled: TitledRules::new(rules),
            flags: wording::flags(&rules.options()),
            start: Position::start(rules),
            description: wording::description(rules),
            shapes: rules.winning_places().into_iter().map(shape).collect(),
            options: Options {
                game: Game::ALL,
                drops: Drops::ALL.iter().map(order).collect(),
                movement: Movement::ALL,
                scoring: Scoring::ALL,
            },
        }
    }
}

impl TitledRules {
    fn new(rules: &Rules) -> TitledRules {
        TitledRules { options: RuleOptions(*rules), title: wording::title(rules) }
    }
}

/// The body of the route `rules`: a rule set, the page's guide to it, and the further choices that
/// the page's dialogs list.
#[derive(Debug, Serialize)]
pub(crate) struct RulesWithChoices {
    #[serde(flatten)]
    rules: RulesReport,
    guide: Guide,
    games: Vec<GameChoice>,
    levels: &'static [Level],
    named_shapes: Vec<NamedShape>,
    large_boards: Vec<TitledRules>,
}

#[derive(Debug, Serialize)]
struct Guide {
    aim: String,
    turns: String,
}

#[derive(Debug, Serialize)]
struct GameChoice {
    game: Game,
    title: &'static str,
    stones_each: usize,
    takes_options: bool,
}

/// A goal that the option `goals` may name, if the board is large enough.
#[derive(Debug, Serialize)]
struct NamedShape {
    shape: Shape,
    name: String,
    pictures: Vec<Drawing>,
}

impl RulesWithChoices {
    pub(crate) fn new(rules: &Rules, large_rule_sets: &[Rules]) -> RulesWithChoices {
        let game = |&game: &Game| GameChoice {
            game,
            title: game.title(),
            stones_each: game.description().stones_each,
            takes_options: game.description().fixed.is_none(),
        };
        let named = |shape: Shape| NamedShape {
            shape,
            name: shape.title(),
            pictures: shape.drawings().collect(),
        };
        RulesWithChoices {
            rules: RulesReport::new(rules),
            guide: Guide { aim: wording::aim(rules), turns: wording::turns(rules) },
            games: Game::ALL.iter().map(game).collect(),
            levels: Level::ALL,
            named_shapes: Shape::offered().map(named).collect(),
            large_boards: large_rule_sets.iter().map(TitledRules::new).collect(),
        }
    }
}
