//! Guy Steele's published results, to set beside ours once they are computed.

use serde_json::{Value as Json, json};
use teeko::{Colour, Rules, Value};

/// The result that Steele gives for the start of one variant.
#[derive(Clone, Copy)]
pub struct Published {
    pub rules: Rules,
    /// The winner and the plies, or `None` for a draw.
    pub win: Option<(Colour, u16)>,
}

/// His 16 variants, and then the two wins again with the centre barred.
pub fn table() -> Vec<Published> {
    let row = |line: &str| {
        let [goals, drops, no_centre, winner, plies] =
            line.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let builder = Rules::builder().goals(goals.parse().ok()?).drops(drops.parse().ok()?);
        let rules = builder.no_centre(no_centre.parse().ok()?).build().ok()?;
        Some(Published { rules, win: winner.parse().ok().zip(plies.parse().ok()) })
    };
    include_str!("../../../data/steele.tsv").lines().skip(1).filter_map(row).collect()
}

impl Published {
    pub fn agrees_with(&self, start: Value) -> bool {
        self.win == start.winner(Colour::Black).zip(start.plies())
    }

    pub fn json(&self) -> Json {
        json!({"winner": self.win.map(|(winner, _)| winner.name()), "plies": self.win.map(|(_, plies)| plies)})
    }
}
