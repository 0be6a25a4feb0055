//! What each slot's value must be, given the rules and its children's entries.
//!
//! The proof rests on this, so it uses the rules' own move generator and nothing of the solver. It
//! also recovers the wins of a whole compact table at once.
//!
//! Positions that share the waiting side's stones have all their children in one table row. So the
//! rows of 64 waiting sets are laid side by side. A set of the mover has the same moves against all
//! 64, except for moves onto a waiting stone, which find no child there. One byte-wise minimum over
//! the moves then picks the best child of 64 positions.

mod batch;
mod children;
mod visited;

use rayon::prelude::*;

pub(crate) use children::{Derived, moved_ranks};
pub(crate) use visited::Visited;

use self::batch::{BATCH, Batch};
use self::children::{Keys, Lookahead, Visit};
use crate::error::Error;
use crate::index::{Index, Tier};

/// Derives every slot of a tier, in parallel, and passes the results to `visit`. `entry` must
/// return the code in a slot of the children's tier. `progress` is told how many more slots are
/// done.
pub(crate) fn derive_tier(
    index: &Index,
    tier: Tier,
    entry: impl Fn(usize) -> u8 + Sync,
    visit: &Visit,
    progress: &(dyn Fn(u64) -> Result<(), Error> + Sync),
) -> Result<Visited, Error> {
    let lookahead = Lookahead::new(index, tier);
    let derive = |keys: &mut Vec<Keys>, first| {
        let batch = Batch::new(index, tier, first);
        lookahead.lay_out(&batch, &entry, keys);
        let visited = lookahead.derive(&batch, keys, visit);
        progress(visited.count)?;
        Ok(visited)
    };
    let firsts = (0..index.classes(tier.others()).len()).step_by(BATCH).par_bridge();
    firsts.map_init(Vec::new, derive).try_reduce(Visited::default, |a, b| Ok(a.plus(b)))
}
