//! San Juan Hill's computer players.

mod assault;
mod defence;
mod recruit;
mod slope;

use self::slope::Slope;
use crate::*;

/// An American who stands off does not advance while there is a Spaniard whom his fire can kill.
const STAND_OFF: &str = "stand-off";

impl Tactics for SanJuan {
    const FIXED_PLANS: &[(&str, &str)] = &[(STAND_OFF, "american")];

    fn recruit(table: &Table, rng: &mut Random) -> Vec<Order> {
        match table.seen.phase {
            Phase::Deploy => Vec::new(),
            Phase::AmericanMove => recruit::advance(&Slope::new(table), rng),
            Phase::SpanishMove => Vec::from_iter(recruit::man_the_blockhouse(&Slope::new(table))),
            // The first choice is to fire at the nearest unit in sight, or to shell the thickest crowds.
            _ => {
                let menus = Self::choices(table).formations.into_values();
                menus.filter_map(|menu| Some(menu.into_iter().next()?.example)).collect()
            }
        }
    }

    fn veteran(table: &Table, fixed_plan: Option<&str>, _: &mut Random) -> Vec<Order> {
        let slope = Slope::new(table);
        match table.seen.phase {
            Phase::Deploy => defence::garrison(&slope),
            Phase::AmericanMove if fixed_plan == Some(STAND_OFF) && slope.exposed().next().is_some() => Vec::new(),
            Phase::AmericanMove => assault::advance(&slope),
            Phase::SpanishMove => defence::fall_back(&slope),
            Phase::Artillery => defence::shell(&slope),
            Phase::AmericanFire => assault::fire(&slope),
            // With no order, each company fires at the nearest unit.
            Phase::SpanishFire | Phase::Over => Vec::new(),
        }
    }
}
