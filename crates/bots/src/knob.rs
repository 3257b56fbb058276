pub(crate) fn env(name: &str) -> Option<f64> {
    std::env::var(name).ok().map(|v| v.parse().unwrap())
}
macro_rules! k {
    ($name:ident, $v:expr) => {{
        static V: std::sync::LazyLock<f64> =
            std::sync::LazyLock::new(|| crate::knob::env(stringify!($name)).unwrap_or($v));
        *V
    }};
}
