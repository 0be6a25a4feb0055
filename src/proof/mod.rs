//! The proof: every entry checked against the rules and its children.
//!
//! If each finished game has the value that the rules give it, and each other position the value of
//! its chooser's best child one ply earlier, then by induction on the distance every win and loss
//! is exact, and so what is left is drawn. No other table passes.

use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::database::Database;
use crate::error::Error;
use crate::game::{ALL_STONES, Position, Value};
use crate::index::Tier;
use crate::legend::NO_POSITION;
use crate::lookahead::{self, Derived};
use crate::platform;
use crate::progress::{Progress, Stage, Watch};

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
    /// Its slot in the [`Index`](crate::Index).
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

/// A database's codes, which the proof confirms or refutes.
struct Claim<'a> {
    database: &'a Database,
    codes: Cow<'a, [u8]>,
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

    /// Checks every checksum and every entry. Wrong entries are in the [`Proof`]; a file that
    /// cannot even be read is an error.
    pub fn verify(&mut self, database: &'a Database) -> Result<Proof, Error> {
        let proof = platform::on_threads(None, || self.prove(database))?;
        database.check_unchanged().map(|()| proof)
    }

    fn prove(&mut self, database: &'a Database) -> Result<Proof, Error> {
        let claim = Claim { database, codes: database.all_codes(&self.watch)? };
        let mut proof = Proof { entries: 0, wrong: 0, faults: Vec::new() };
        for tier in database.index().tiers() {
            if self.proved.iter().any(|proved| proved.proves(&claim, tier)) {
                proof.entries += tier.slots().len() as u64;
            } else {
                claim.prove(tier, &mut proof, &self.watch)?;
            }
            if !proof.holds() {
                return Ok(proof);
            }
        }
        self.proved.push(claim);
        Ok(proof)
    }
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("proved", &self.proved.len()).finish_non_exhaustive()
    }
}

impl Claim<'_> {
    /// Whether this proved table's tier had all the same inputs as that of `other`.
    fn proves(&self, other: &Claim, tier: Tier) -> bool {
        let inputs = |claim: &Claim| {
            let rules = claim.database.rules();
            let barred = rules.no_centre && tier.stones == 0;
            (rules.move_phase(), rules.drops.opponent_chooses(tier.stones), barred)
        };
        // A tier is stored right after that of its children.
        let children = other.database.index().tier((tier.stones + 1).min(ALL_STONES));
        let slots = children.start..tier.slots().end;
        inputs(self) == inputs(other)
            && self.database.legend() == other.database.legend()
            && self.codes[slots.clone()] == other.codes[slots]
    }

    fn prove(&self, tier: Tier, proof: &mut Proof, watch: &Watch) -> Result<(), Error> {
        let (index, legend, codes) =
            (self.database.index(), self.database.legend(), &self.codes[..]);
        let (done, wrong) = (AtomicU64::new(tier.start as u64), AtomicUsize::new(0));
        let listed = Mutex::new(Vec::new());
        let judge = |slot: usize, derived: Derived| {
            let value = match derived {
                Derived::Illegal => None,
                Derived::Over(value) => Some(value),
                Derived::Child(code) => legend.value(code).map(Value::one_ply_earlier),
            };
            let stored = legend.value(codes[slot]);
            let agrees = match stored {
                None => codes[slot] == NO_POSITION && derived == Derived::Illegal,
                stored => stored == value,
            };
            if !agrees && wrong.fetch_add(1, Relaxed) < LISTED_FAULTS {
                let fault = Fault { slot, position: index.unrank(slot), stored, derived: value };
                listed.lock().unwrap_or_else(PoisonError::into_inner).push(fault);
            }
        };
        // Nearly every slot is settled by its code alone.
        let one_ply_earlier = legend.one_ply_earlier();
        let check = |slot: usize, derived: Derived| match derived {
            Derived::Child(code)
                if codes[slot] == one_ply_earlier[usize::from(code)]
                    && codes[slot] != NO_POSITION => {}
            _ => judge(slot, derived),
        };
        let report = |more| {
            let done = done.fetch_add(more, Relaxed) + more;
            watch.report(Stage::Proving.at(done as usize, index.slots()))
        };
        proof.entries +=
            lookahead::derive_tier(index, tier, |slot| codes[slot], check, report)?.count;
        proof.wrong = wrong.into_inner() as u64;
        proof.faults = listed.into_inner().unwrap_or_else(PoisonError::into_inner);
        proof.faults.sort_by_key(|fault| fault.slot);
        Ok(())
    }
}
