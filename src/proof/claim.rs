//! A table's entries, each checked against the rules and its children.

use std::borrow::Cow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::{Fault, LISTED_FAULTS, Proof};
use crate::database::Database;
use crate::error::{Error, ErrorKind};
use crate::game::Value;
use crate::index::Tier;
use crate::legend::NO_POSITION;
use crate::lookahead::{self, Derived, Visited};
use crate::parallel;
use crate::progress::{Stage, Watch};

/// A database's codes, which the proof confirms or refutes.
pub(super) struct Claim<'a> {
    pub(super) database: &'a Database,
    pub(super) codes: Cow<'a, [u8]>,
}

impl<'a> Claim<'a> {
    pub(super) fn new(database: &'a Database, watch: &Watch) -> Result<Claim<'a>, Error> {
        Ok(Claim { database, codes: database.all_codes(watch)? })
    }

    /// Checks one tier, on the assumption that the tier of its children is right.
    pub(super) fn prove(&self, tier: Tier, watch: &Watch) -> Result<Proof, Error> {
        let index = self.database.index();
        let codes = &self.codes[..];
        let one_ply_earlier = &self.database.legend().one_ply_earlier();
        let found = Mutex::new(Proof { entries: 0, wrong: 0, faults: Vec::new() });
        let found_so_far = &found;
        let check = move |slot: usize, derived| {
            // For nearly every slot it is enough to compare codes, without decoding them to values.
            let codes_agree = matches!(derived, Derived::Child(child)
                if codes[slot] == one_ply_earlier[usize::from(child)] && codes[slot] != NO_POSITION);
            if !codes_agree {
                self.check_value(slot, derived, found_so_far);
            }
        };
        let done = AtomicU64::new(tier.start as u64);
        let report = |more| {
            let done = done.fetch_add(more, Relaxed) + more;
            watch.report(Stage::Proving.at(done as usize, index.slots()))
        };
        let visited = lookahead::derive_tier(index, tier, move |slot| codes[slot], check, &report)?;

        let expected = Visited::once_each(index.tier(tier.stones).slots());
        if visited != expected {
            let cause = format!(
                "the proof did not visit each slot exactly once ({} visits to {} slots), so it proves nothing",
                visited.count, expected.count
            );
            let mend = "This is a fault in teeko, not in the file: please report it";
            return Err(Error::new(ErrorKind::Internal, cause, mend));
        }
        let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.faults.sort_by_key(|fault| fault.slot);
        Ok(Proof { entries: visited.count, ..found })
    }

    /// Adds a fault to `found` if the slot's value is not the derived one.
    #[cold]
    fn check_value(&self, slot: usize, derived: Derived, found: &Mutex<Proof>) {
        let legend = self.database.legend();
        let expected = match derived {
            Derived::Illegal => None,
            Derived::Over(value) => Some(value),
            Derived::Child(code) => legend.value(code).map(Value::one_ply_earlier),
        };
        let stored = legend.value(self.codes[slot]);
        let agrees = match stored {
            None => self.codes[slot] == NO_POSITION && derived == Derived::Illegal,
            stored => stored == expected,
        };
        if agrees {
            return;
        }
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        found.wrong += 1;
        if found.faults.len() < LISTED_FAULTS {
            let position = self.database.index().unrank(slot);
            found.faults.push(Fault { slot, position, stored, derived: expected });
        }
    }

    /// Whether the proof of this table's tier holds for `other` too, because the tier has the same
    /// rules, entries and children in both.
    pub(super) fn proves(&self, other: &Claim, tier: Tier) -> bool {
        let children = other.database.index().child_tier(tier);
        self.has_same(other, tier)
            && (children.stones == tier.stones || self.has_same_codes(other, children))
    }

    /// Whether a tier has the same rules and entries in both tables. Its children are not compared.
    pub(super) fn has_same(&self, other: &Claim, tier: Tier) -> bool {
        let inputs = |claim: &Claim| {
            let rules = claim.database.rules();
            let barred = rules.no_centre && tier.stones == 0;
            (rules.move_phase(), rules.drops.opponent_chooses(tier.stones), barred)
        };
        inputs(self) == inputs(other)
            && self.database.legend() == other.database.legend()
            && self.has_same_codes(other, tier)
    }

    fn has_same_codes(&self, other: &Claim, tier: Tier) -> bool {
        const CHUNK: usize = 1 << 20;
        let [own, others] = [self, other].map(|claim| claim.codes[tier.slots()].chunks(CHUNK));
        let compare = |(own, others)| if own == others { Ok(()) } else { Err(()) };
        parallel::try_map(own.zip(others), compare).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;

    #[test]
    fn a_walk_that_skips_slots_or_takes_the_wrong_ones_proves_nothing() {
        let database = Solver::new().solve(&"4x4_standard".parse().unwrap()).unwrap();
        let watch = &Watch::default();
        let tier = database.index().move_tier();
        let claim = Claim::new(&database, watch).unwrap();
        assert!(claim.prove(tier, watch).unwrap().holds());
        for walked in [Tier { rows: tier.rows - 1, ..tier }, Tier { start: tier.start + 1, ..tier }]
        {
            assert_eq!(claim.prove(walked, watch).unwrap_err().kind(), ErrorKind::Internal);
        }
    }
}
