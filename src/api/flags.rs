//! A rule set as command-line flags, which `rules --json` gives too.

use crate::game::{Game, Rules};

impl Rules {
    /// The command-line flags that select these rules; empty for Standard Teeko.
    pub fn flags(&self) -> String {
        if self.game == Game::Dao {
            return "--game dao".to_owned();
        }
        let usual = Rules::STANDARD;
        let flags = [
            (self.board != usual.board).then(|| format!("--board {}", self.board.size())),
            (self.goals != usual.goals).then(|| format!("--goals {}", self.goals)),
            (self.drops != usual.drops).then(|| format!("--drops {}", self.drops)),
            self.no_centre.then(|| "--no-centre".to_owned()),
            (self.movement != usual.movement).then(|| format!("--movement {}", self.movement)),
            (self.scoring != usual.scoring).then(|| format!("--scoring {}", self.scoring)),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
