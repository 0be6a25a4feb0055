//! The JSON objects that the commands and the HTTP API share. Their fields are a public promise.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};
use teeko::{
    Colour, Database, Error, Move, Position, RatedMove, Record, Review, ReviewedPly, Rules,
    Scoring, Stats, Tally, Value,
};

/// Serialises as its text.
#[derive(Clone, Copy)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A value, seen from the side to move in some position.
#[derive(Serialize)]
pub struct ValueFields {
    outcome: &'static str,
    winner: Option<&'static str>,
    plies: Option<u16>,
    /// Absent without scoring, and null in a scored draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Option<u8>>,
}

impl ValueFields {
    pub fn new(seen_from: &Position, value: Value) -> ValueFields {
        ValueFields {
            outcome: value.outcome().name(),
            winner: value.winner(seen_from.to_move()).map(Colour::name),
            plies: value.plies(),
            points: is_scored(seen_from.rules()).then_some(value.points()),
        }
    }
}

pub fn is_scored(rules: &Rules) -> bool {
    rules.scoring() != Scoring::None
}

#[derive(Serialize)]
pub struct MoveObject {
    #[serde(rename = "move")]
    choice: Text<Move>,
    #[serde(flatten)]
    value: ValueFields,
    position: Text<Position>,
}

impl MoveObject {
    pub fn new(from: &Position, rated: &RatedMove) -> MoveObject {
        let value = ValueFields::new(from, rated.value);
        MoveObject { choice: Text(rated.choice), value, position: Text(rated.position) }
    }

    fn all(database: &Database, position: &Position) -> Result<Vec<MoveObject>, Error> {
        Ok(database.moves(position)?.iter().map(|rated| MoveObject::new(position, rated)).collect())
    }
}

#[derive(Serialize)]
pub struct PositionFields {
    position: Text<Position>,
    to_move: &'static str,
    chooser: &'static str,
    #[serde(flatten)]
    value: ValueFields,
}

impl PositionFields {
    pub fn new(position: &Position, value: Value) -> PositionFields {
        PositionFields {
            position: Text(*position),
            to_move: position.to_move().name(),
            chooser: position.chooser().name(),
            value: ValueFields::new(position, value),
        }
    }
}

/// The object of `query --json`.
#[derive(Serialize)]
pub struct Answer {
    rules: Text<Rules>,
    #[serde(flatten)]
    position: PositionFields,
    moves: Vec<MoveObject>,
}

impl Answer {
    pub fn new(database: &Database, position: &Position) -> Result<Answer, Error> {
        Ok(Answer {
            rules: Text(*database.rules()),
            position: PositionFields::new(position, database.value(position)?),
            moves: MoveObject::all(database, position)?,
        })
    }
}

/// One object with the fields of several.
pub fn merged(objects: impl IntoIterator<Item = Json>) -> Json {
    let fields = |object| if let Json::Object(fields) = object { fields } else { Map::new() };
    Json::Object(objects.into_iter().flat_map(fields).collect())
}

/// The rule set's name, and a field for each rule flag. Those that Dao lacks are null there.
pub fn rule_fields(rules: &Rules) -> Json {
    json!({
        "rules": Text(rules),
        "game": rules.game().name(),
        "board": rules.board(),
        "goals": rules.goals().map(Text),
        "drops": rules.drops().map(Text),
        "no_centre": rules.no_centre(),
        "movement": rules.movement().map(Text),
        "scoring": rules.scoring().name(),
    })
}

/// The object of `stats --json`.
pub fn stats(database: &Database, stats: &Stats) -> Result<Json, Error> {
    let start = Position::start(database.rules());
    let rows = stats.histogram.iter().map(|row| {
        let value = json!({"stones": row.stones, "outcome": row.value.outcome().name(), "plies": row.value.plies()});
        let points = if is_scored(database.rules()) { json!({"points": row.value.points()}) } else { json!({}) };
        merged([value, points, json!({"count": row.count})])
    });
    let longest =
        stats.longest.iter().map(|(position, value)| PositionFields::new(position, *value));
    Ok(json!({
        "rules": Text(database.rules()),
        "start_value": PositionFields::new(&start, database.value(&start)?),
        "histogram": rows.collect::<Vec<_>>(),
        "openings": MoveObject::all(database, &start)?,
        "longest": longest.collect::<Vec<_>>(),
        "match": stats.perfect_match.map(|result| json!({
            "games": result.games,
            "first_player": result.first_player,
            "second_player": result.second_player,
        })),
    }))
}

/// One game of `review --json`.
pub fn review(game: &Record, review: &Review) -> Json {
    let ply = |(ply, number): (&ReviewedPly, usize)| {
        json!({
            "ply": number,
            "move": Text(ply.played.choice),
            "to_move": ply.position.to_move().name(),
            "chooser": ply.position.chooser().name(),
            "before": ValueFields::new(&ply.position, ply.best.value),
            "after": ValueFields::new(&ply.position, ply.played.value),
            "mark": ply.mark.name(),
            "better": (ply.played.value != ply.best.value).then_some(Text(ply.best.choice)),
            "position": Text(ply.played.position),
        })
    };
    json!({
        "start": Text(game.start()),
        "text": Text(game),
        "winner": winner(game).map(Colour::name),
        "turning_point": review.turning_point(),
        "black": tally(review.tally(Colour::Black)),
        "red": tally(review.tally(Colour::Red)),
        "moves": review.plies.iter().zip(1..).map(ply).collect::<Vec<_>>(),
    })
}

/// Who has won a game that was played to its end.
pub fn winner(game: &Record) -> Option<Colour> {
    game.position().result()?.winner(game.position().to_move())
}

pub fn tally(tally: Tally) -> Json {
    json!({
        "played": tally.moves,
        "best": tally.best,
        "slower": tally.slower,
        "blunders": tally.blunders,
        "kept": tally.kept,
        "kept_share": tally.kept_share(),
    })
}
