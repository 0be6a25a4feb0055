//! The player being graded, and the ways in which it can fail to move.

use std::time::Duration;

use crate::game::{Move, Position};
use crate::names::named_enum;

/// The most characters of a lapse's detail that are kept.
const MAX_DETAIL: usize = 400;

/// Anything that chooses moves: a function, or another program.
pub trait Contestant {
    /// A move for the [chooser](Position::chooser) of an unfinished game. The grader checks whether
    /// the move is legal.
    fn choose(&mut self, position: &Position) -> Result<Move, Lapse>;

    /// Called after each lapse, including an illegal move, so that the contestant can reset any
    /// state that the failure left behind.
    fn start_afresh(&mut self) {}

    /// The time to charge for the move that `choose` has just returned, if the contestant measures
    /// that itself. By default the whole call is charged.
    fn move_time(&self) -> Option<Duration> {
        None
    }

    /// Asked after each lapse. Return `true` if the contestant cannot play at all, as when a
    /// program does not load. The grader then [gives up](super::Grade::given_up).
    fn cannot_play(&self) -> bool {
        false
    }
}

impl<F: FnMut(&Position) -> Result<Move, Lapse>> Contestant for F {
    fn choose(&mut self, position: &Position) -> Result<Move, Lapse> {
        self(position)
    }
}

/// A failure to give a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lapse {
    /// The kind of failure.
    pub kind: LapseKind,
    /// What happened. It may quote the contestant, and has no control characters.
    pub detail: String,
}

impl Lapse {
    /// A lapse whose `detail` is cut short if it is long, and has spaces in place of control
    /// characters.
    pub fn new(kind: LapseKind, detail: impl AsRef<str>) -> Lapse {
        let mut chars = detail.as_ref().chars().map(|c| if c.is_control() { ' ' } else { c });
        let mut detail: String = chars.by_ref().take(MAX_DETAIL).collect();
        if chars.next().is_some() {
            detail.push('…');
        }
        Lapse { kind, detail }
    }
}

named_enum! {
    /// The kinds of [`Lapse`].
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    LapseKind {
        /// A move that the rules forbid.
        Illegal = "illegal",
        /// An answer that cannot be read as a move.
        Nonsense = "nonsense",
        /// No answer in time.
        Timeout = "timeout",
        /// The contestant exited, or raised an error.
        Crash = "crash",
        /// More output than one move.
        Flood = "flood",
    }
}
