//! Bounds the work of one comparison. It is counted in steps, not timed, so that each run gives the same answer.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use crdfix_gocompat::pattern::{Search, TextQuery};

/// For one claim, and for all of one pair of CRDs. A step is a few nanoseconds.
const STEPS_OF_CLAIM: usize = 30_000_000;
const STEPS_OF_CRD: usize = 1_500_000_000;
/// What it takes to build the automata for a search, and to try one character in one of them.
const STEPS_OF_AUTOMATA: usize = 50_000;
const STEPS_OF_CHARACTER: usize = 4;

/// Proofs inside proofs.
const DEEPEST: usize = 12;

#[derive(Default)]
pub struct Budget {
    pub steps: Cell<usize>,
    /// The steps before the claim at hand.
    claim_start: Cell<usize>,
    depth: Cell<usize>,
    searches: RefCell<HashMap<TextQuery, Search>>,
}

impl Budget {
    pub fn start_claim(&self) {
        self.claim_start.set(self.steps.get());
    }

    /// Whether the work may go on.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.steps.get() < STEPS_OF_CRD.min(self.claim_start.get().saturating_add(STEPS_OF_CLAIM))
    }

    /// Runs a proof, unless too many are open.
    pub fn nested(&self, proof: impl FnOnce() -> bool) -> bool {
        let depth = self.depth.replace(self.depth.get() + 1);
        let holds = depth < DEEPEST && proof();
        self.depth.set(depth);
        holds
    }

    pub fn search(&self, query: TextQuery) -> Search {
        if !self.spend(query.shortest) {
            return Search::Undecided;
        }
        let search = |query: &TextQuery| {
            let mut characters = 0;
            let found = query.search(&mut characters);
            self.spend(STEPS_OF_AUTOMATA + STEPS_OF_CHARACTER * characters);
            found
        };
        self.searches.borrow_mut().entry(query).or_insert_with_key(search).clone()
    }
}
