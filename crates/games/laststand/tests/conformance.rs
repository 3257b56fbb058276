//! The conformance suite.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

use sandtable_conformance::{Enlarger, conformance};

conformance!(
    sandtable_laststand::MODULE,
    markers: &["barricade", "horse", "stray_horse"],
    rare_orders: &["help"],
    reserved_ids: &["warrior-001"],
    enlarge: enlarge,
);

fn enlarge(file: &mut toml::Value) {
    let tools = Enlarger::default();
    tools.stretch(file, 3.25);
    // The companies are drawn up anew, five abreast.
    tools.repeat(&mut file["setup"]["companies"], |_| [0.0, 0.0]);
    for (company, row) in file["setup"]["companies"].as_array_mut().unwrap().iter_mut().zip(0_i64..) {
        for (figure, place) in company["figures"].as_array_mut().unwrap().iter_mut().zip(0_i64..) {
            figure["at"] = vec![60 + 20 * (row % 5) + 2 * place, 40 + 5 * (row / 5)].into();
        }
    }
}
