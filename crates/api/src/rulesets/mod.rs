//! Each ruleset's own orders and facts, and the places where they join the shared types.

pub mod belmont;
pub mod houter;
pub mod laststand;
pub mod sanjuan;
pub mod santiago;

use serde::{Deserialize, Serialize};
use utoipa::openapi::schema::{AdditionalProperties, AnyOfBuilder, Object, ObjectBuilder, Schema};
use utoipa::openapi::{Ref, RefOr};
use utoipa::{PartialSchema, ToSchema};

use crate::{FormationId, Order, PieceId};

/// The fields of a piece that only one ruleset uses. No two rulesets use one name: a shared one belongs on the piece.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PieceFacts {
    #[serde(flatten)]
    pub belmont: belmont::PieceFacts,
    #[serde(flatten)]
    pub houter: houter::PieceFacts,
    #[serde(flatten)]
    pub laststand: laststand::PieceFacts,
    #[serde(flatten)]
    pub sanjuan: sanjuan::PieceFacts,
    #[serde(flatten)]
    pub santiago: santiago::PieceFacts,
}

/// The fields of an event that only one ruleset uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct EventFacts {
    #[serde(flatten)]
    pub belmont: belmont::EventFacts,
    #[serde(flatten)]
    pub houter: houter::EventFacts,
    #[serde(flatten)]
    pub santiago: santiago::EventFacts,
}

type NamedSchema = (String, RefOr<Schema>);

/// Each ruleset's orders. The schemas that they refer to are added to `parts`.
fn order_schemas(parts: &mut Vec<NamedSchema>) -> Vec<NamedSchema> {
    #[rustfmt::skip]
    let orders = vec![
        order_schema::<belmont::Action>(parts),
        order_schema::<houter::Action>(parts),
        order_schema::<laststand::Action>(parts),
        order_schema::<sanjuan::Action>(parts),
        order_schema::<santiago::Action>(parts),
    ];
    orders
}

/// A ruleset's actions, each with the `piece` or `formation` that makes it an order.
fn order_schema<A: ToSchema>(parts: &mut Vec<NamedSchema>) -> NamedSchema {
    A::schemas(parts);
    let mut schema = A::schema();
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
    (A::name().into(), schema)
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

impl PartialSchema for Order {
    fn schema() -> RefOr<Schema> {
        let any = AnyOfBuilder::new()
            .description(Some("An order of the game's ruleset. It names either a `piece` or a `formation`."));
        let orders = order_schemas(&mut Vec::new());
        Schema::from(orders.into_iter().fold(any, |any, (name, _)| any.item(Ref::from_schema_name(name))).build())
            .into()
    }
}

impl ToSchema for Order {
    fn schemas(parts: &mut Vec<NamedSchema>) {
        let orders = order_schemas(parts);
        parts.extend(orders);
        parts.push((PieceId::name().into(), PieceId::schema()));
        parts.push((FormationId::name().into(), FormationId::schema()));
    }
}
