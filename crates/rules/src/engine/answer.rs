//! What one seat has saved or sent for the present decision.

use std::sync::{Arc, Weak};

use sandtable_api::Order;
use serde::{Deserialize, Serialize};

use super::rules_state::{Accepted, AnyPlan, AnyRulesState, Playing};
use super::seats::Authority;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Answer {
    pub(super) orders: Vec<Order>,
    pub(super) ready: bool,
    /// Saves checking the orders again when the others have answered, unless the position has changed by then.
    #[serde(skip)]
    checked: Option<(AnyPlan, Weak<dyn AnyRulesState>)>,
}

impl Answer {
    pub(super) fn new(orders: Vec<Order>, ready: bool) -> Self {
        Self { orders, ready, checked: None }
    }

    pub(super) fn accepted(
        Accepted { orders, plan }: Accepted,
        ready: bool,
        position: &Arc<dyn AnyRulesState>,
    ) -> Self {
        Self { orders, ready, checked: Some((plan, Arc::downgrade(position))) }
    }

    pub(super) fn playing(self, command: Authority, position: &Arc<dyn AnyRulesState>) -> Playing {
        let checked = self.checked.filter(|(_, against)| std::ptr::addr_eq(against.as_ptr(), Arc::as_ptr(position)));
        Playing { command, orders: self.orders, plan: checked.map(|(plan, _)| plan) }
    }
}
