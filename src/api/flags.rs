//! A rule set as the options that select it, and as command-line flags.
//!
//! The library writes these flags, rather than the command, because the JSON report on a rule set
//! includes them.

use crate::game::Rules;

impl Rules {
    /// The name and value of each option that selects these rules; empty for Standard Teeko.
    /// A switch, such as `no-centre`, has no value.
    ///
    /// ```
    /// let rules = teeko::Rules::builder().board(7).no_centre(true).build()?;
    /// assert_eq!(rules.options(), [("board", Some("7".to_owned())), ("no-centre", None)]);
    /// # Ok::<(), teeko::game::RulesError>(())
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

    /// The command-line flags that select these rules; empty for Standard Teeko.
    pub fn flags(&self) -> String {
        let flags = self.options().into_iter().map(|(name, value)| match value {
            Some(value) => format!("--{name} {value}"),
            None => format!("--{name}"),
        });
        flags.collect::<Vec<_>>().join(" ")
    }
}
