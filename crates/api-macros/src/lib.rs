//! The two attributes that let a later release add fields and words to the types of `sandtable-api`.
//!
//! That crate is built in two ways. Sandtable's own crates turn on its `exact` feature: they are of the same release as
//! the types, so they may build and match each in full, and a field or word that they do not know is an error. Other
//! programs leave the feature off, and must go on compiling and reading replies when the types grow.
//!
//! Write either attribute above a type's `#[derive]`.

use proc_macro::TokenStream;
use quote::ToTokens;
use syn::parse::Nothing;
use syn::{Attribute, Data, DeriveInput, Fields, parse_macro_input, parse_quote};

/// For a type that other programs read but do not build with a literal.
///
/// To them the type is `#[non_exhaustive]`, and so is each variant that has named fields. An enum also gets the variant
/// `Unknown`, which any new word is read as, unless it declares its own.
#[proc_macro_attribute]
pub fn open(arguments: TokenStream, item: TokenStream) -> TokenStream {
    parse_macro_input!(arguments as Nothing);
    let mut item = parse_macro_input!(item as DeriveInput);
    make_non_exhaustive(&mut item.attrs);
    if let Data::Enum(data) = &mut item.data {
        for variant in data.variants.iter_mut().filter(|variant| matches!(variant.fields, Fields::Named(_))) {
            make_non_exhaustive(&mut variant.attrs);
        }
        if !data.variants.iter().any(|variant| variant.ident == "Unknown") {
            data.variants.push(parse_quote! {
                #[cfg(not(feature = "exact"))]
                #[serde(other)]
                Unknown
            });
        }
    }
    item.into_token_stream().into()
}

/// For a type that travels both ways, such as an order or a point.
///
/// Sandtable refuses an unknown field in it, and other programs pass over one. To them an enum is `#[non_exhaustive]`,
/// but they can still build its variants.
#[proc_macro_attribute]
pub fn two_way(arguments: TokenStream, item: TokenStream) -> TokenStream {
    parse_macro_input!(arguments as Nothing);
    let mut item = parse_macro_input!(item as DeriveInput);
    item.attrs.push(parse_quote!(#[cfg_attr(feature = "exact", serde(deny_unknown_fields))]));
    if matches!(item.data, Data::Enum(_)) {
        make_non_exhaustive(&mut item.attrs);
    }
    item.into_token_stream().into()
}

/// A type that is written `#[non_exhaustive]` stays so for Sandtable's own crates too.
fn make_non_exhaustive(attributes: &mut Vec<Attribute>) {
    if !attributes.iter().any(|attribute| attribute.path().is_ident("non_exhaustive")) {
        attributes.push(parse_quote!(#[cfg_attr(not(feature = "exact"), non_exhaustive)]));
    }
}
