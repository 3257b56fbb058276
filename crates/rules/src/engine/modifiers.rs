//! What is added to a roll, and why.

use sandtable_api::Modifier;

pub fn modifier(why: &str, value: i32) -> Modifier {
    Modifier { why: why.into(), value }
}

/// The modifiers of a table whose conditions hold.
pub fn applying<const N: usize>(table: [(bool, &'static str, i32); N]) -> impl Iterator<Item = Modifier> {
    table.into_iter().filter(|&(applies, _, value)| applies && value != 0).map(|(_, why, value)| modifier(why, value))
}

pub fn net(modifiers: &[Modifier]) -> i32 {
    modifiers.iter().map(|modifier| modifier.value).sum()
}
