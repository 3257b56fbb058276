//! What every game must do, tried on simulated games of every built-in scenario.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `SANDTABLE_TEST_GAMES` | Games of each case, in place of the quick default |
//! | `SANDTABLE_TEST_SEED` | The first seed, 1 by default |
//! | `SANDTABLE_TEST_SCENARIO` | The only scenario to try |

mod cases;
mod class;
mod conformance;
mod corrections;
mod fuzz;
mod houter;
mod large;
mod loader;
mod manual;
mod secrets;
mod simulator;
mod text;
mod twins;
mod veterans;
mod views;
