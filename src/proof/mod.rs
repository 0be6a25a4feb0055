//! The proof: every entry checked against the rules and its children.
//!
//! If each finished game has the value that the rules give it, and each other position the value of
//! its chooser's best child one ply earlier, then by induction on the distance every win and loss
//! is exact, and so what is left is drawn. No other table passes.
//!
//! That is shown of the table. A sample of positions then shows that queries read it rightly.

mod claim;
mod queries;

use std::fmt;
use std::sync::Arc;

use self::claim::Claim;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Position, Value};
use crate::platform;
use crate::progress::{Progress, Watch};

/// One altered entry also contradicts each of its parents, of which it has at most 32.
const LISTED_FAULTS: usize = 50;

/// The result of checking every entry of a database.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The entries checked. After a tier with faults no more are, since the rest build on it.
    pub entries: u64,
    /// How many entries are wrong.
    pub wrong: u64,
    /// Up to fifty of them.
    pub faults: Vec<Fault>,
}

impl Proof {
    /// Whether every entry is right.
    pub const fn holds(&self) -> bool {
        self.wrong == 0
    }
}

/// An entry that disagrees with the rules or with its children.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Its slot in the [`Index`](crate::database::Index).
    pub slot: usize,
    /// Its position. `None` if the slot's placement is no legal position.
    pub position: Option<Position>,
    /// What the database holds. `None` for no value.
    pub stored: Option<Value>,
    /// What it should hold. `None` for no value.
    pub derived: Option<Value>,
}

/// Proves databases. A tier with the same rules and bytes as one that it has proved is not proved
/// again, so one verifier is much faster over a family of drop variants.
#[derive(Default)]
pub struct Verifier<'a> {
    proved: Vec<Claim<'a>>,
    watch: Watch<'a>,
}

impl<'a> Verifier<'a> {
    /// A verifier that has proved nothing yet.
    pub fn new() -> Self {
        Verifier::default()
    }

    /// Calls `listener` as a proof goes on.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Verifier { watch: Watch { listener: Some(Arc::new(listener)), ..self.watch }, ..self }
    }

    /// Asks `cancelled` many times a second. Once it says yes, a proof gives [`Error::Cancelled`].
    #[must_use]
    pub fn cancel_when(self, cancelled: impl Fn() -> bool + Send + Sync + 'a) -> Self {
        Verifier { watch: Watch { cancelled: Some(Arc::new(cancelled)), ..self.watch }, ..self }
    }

    /// Checks every checksum and every entry, and then 100,000 positions as a query answers them.
    /// Wrong entries are in the [`Proof`]; a file that cannot even be read is an error.
    pub fn verify(&mut self, database: &'a Database) -> Result<Proof, Error> {
        let proof = platform::on_threads(None, || self.prove(database))?;
        database.check_unchanged().map(|()| proof)
    }

    fn prove(&mut self, database: &'a Database) -> Result<Proof, Error> {
        let claim = Claim::new(database, &self.watch)?;
        let (mut entries, mut twin, mut sampled_before) = (0, None, Vec::new());
        for tier in database.index().tiers() {
            // A twin in the last tier is known to have the same children in this one.
            twin = twin.filter(|twin: &&Claim| twin.has_same(&claim, tier));
            twin = twin.or_else(|| self.proved.iter().find(|proved| proved.proves(&claim, tier)));
            entries += tier.slots().len() as u64;
            let read_alike =
                twin.is_some_and(|twin| twin.database.encoding() == database.encoding());
            sampled_before.extend(read_alike.then_some(tier.stones));
            if twin.is_none() {
                let proof = Proof { entries, ..claim.prove(tier, &self.watch)? };
                if !proof.holds() {
                    return Ok(proof);
                }
            }
        }
        let proof = Proof { entries, ..queries::check(&claim, &sampled_before)? };
        self.proved.extend(proof.holds().then_some(claim));
        Ok(proof)
    }
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("proved", &self.proved.len()).finish_non_exhaustive()
    }
}
