//! The proof: every entry checked against the rules and its children.
//!
//! Two things are checked. Each finished game must have the value that the rules give it. Each
//! other position must have the value of its best child, one ply earlier, where "best" is for the
//! side that chooses the move. By induction on the number of plies, every win and loss is then
//! exact, and so every other position is drawn. Only the true table passes.
//!
//! Those checks read the table directly. A sample of positions then checks that queries read the
//! table correctly too.

mod claim;
mod queries;
mod verdict;

use std::fmt;
use std::sync::Arc;

pub use verdict::{Fault, Proof};

use self::claim::Claim;
use crate::database::Database;
use crate::error::Error;
use crate::platform;
use crate::progress::{Progress, Watch};

/// Proves databases. A verifier skips a tier (the entries with one count of stones) if it has
/// already proved a tier with the same rules and bytes. So use one verifier for several drop
/// variants.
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

    /// Checks every checksum and every entry, and then queries a sample of 100,000 positions in
    /// all. Wrong entries are reported in the [`Proof`]; a file that cannot be read is an error.
    pub fn verify(&mut self, database: &'a Database) -> Result<Proof, Error> {
        let proof = platform::on_threads(None, || self.prove(database))?;
        database.check_unchanged()?;
        Ok(proof)
    }

    fn prove(&mut self, database: &'a Database) -> Result<Proof, Error> {
        let claim = Claim::new(database, &self.watch)?;
        let mut entries = 0;
        let mut sampled_before = Vec::new();
        // A table proved earlier, whose proof of the current tier holds for this table too.
        let mut twin: Option<&Claim> = None;
        for tier in database.index().tiers() {
            entries += tier.slots().len() as u64;
            // The previous tier holds this tier's children, so its twin's children already match.
            twin = twin.filter(|twin| twin.has_same(&claim, tier));
            twin = twin.or_else(|| self.proved.iter().find(|proved| proved.proves(&claim, tier)));
            if let Some(twin) = twin {
                if twin.database.encoding() == database.encoding() {
                    sampled_before.push(tier.stones);
                }
                continue;
            }
            let proof = Proof { entries, ..claim.prove(tier, &self.watch)? };
            if !proof.holds() {
                return Ok(proof);
            }
        }
        let proof = Proof { entries, ..queries::check(&claim, &sampled_before)? };
        if proof.holds() {
            self.proved.push(claim);
        }
        Ok(proof)
    }
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("proved", &self.proved.len()).finish_non_exhaustive()
    }
}
