//! The sides of a game, from a table of them.

/// Declares an enum that is a [`Side`](crate::engine::Side). Each line has a side's id, and its name in a sentence.
#[macro_export]
macro_rules! sides {
    ($(#[$doc:meta])* $sides:ident { $($side:ident: $id:tt, $name:literal;)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(::serde::Serialize, ::serde::Deserialize, ::utoipa::ToSchema)]
        pub enum $sides {
            $(#[serde(rename = $id)] $side),+
        }

        impl $crate::engine::Side for $sides {
            const ALL: &'static [Self] = &[$(Self::$side),+];

            fn id(self) -> ::sandtable_api::SideId {
                match self { $(Self::$side => $id.into()),+ }
            }

            fn name(self) -> &'static str {
                match self { $(Self::$side => $name),+ }
            }
        }
    };
}
