//! The schemas of a ruleset's orders, for the OpenAPI document and the conformance suite.

use std::collections::BTreeMap;

use sandtable_api::{FormationId, PieceId};
use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa::openapi::schema::{AdditionalProperties, Object, ObjectBuilder, Schema};
use utoipa::openapi::{Ref, RefOr};

use super::Ruleset;
use crate::prose::capitalised;

pub struct OrderSchemas {
    /// That of the ruleset's order, such as `ChessOrder`.
    pub name: String,
    /// The order, and the types of its fields, by name.
    pub all: BTreeMap<String, Value>,
}

impl OrderSchemas {
    /// Each of the ruleset's actions gains the `piece` or `formation` that makes it an order.
    pub(super) fn of<R: Ruleset<Action: ToSchema>>() -> Self {
        let mut schema = <R::Action as utoipa::PartialSchema>::schema();
        if let RefOr::T(Schema::OneOf(actions)) = &mut schema {
            for action in &mut actions.items {
                let mut order = ObjectBuilder::new()
                    .property("piece", Ref::from_schema_name(PieceId::name()))
                    .property("formation", Ref::from_schema_name(FormationId::name()))
                    .additional_properties(Some(AdditionalProperties::FreeForm(false)))
                    .build();
                absorb(&mut order, action);
                *action = order.into();
            }
        }
        let own_name = R::Action::name();
        let is_games_own = own_name.to_lowercase().starts_with(R::ID);
        let name = if is_games_own { own_name.into() } else { format!("{}Order", capitalised(R::ID)) };
        let mut all = vec![(name.clone(), schema)];
        R::Action::schemas(&mut all);
        Self { name, all: all.into_iter().map(|(name, schema)| (name, json!(schema))).collect() }
    }
}

/// Gathers an action's fields into one object: an `allOf` cannot forbid unknown fields.
fn absorb(order: &mut Object, action: &RefOr<Schema>) {
    match action {
        RefOr::T(Schema::Object(part)) => {
            order.properties.extend(part.properties.clone());
            order.required.extend(part.required.clone());
            order.description = part.description.clone().or(order.description.take());
        }
        RefOr::T(Schema::AllOf(parts)) => parts.items.iter().for_each(|part| absorb(order, part)),
        _ => {}
    }
}
