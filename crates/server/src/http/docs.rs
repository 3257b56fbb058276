//! The reference pages: the OpenAPI document, and a built-in Swagger UI that needs no internet.

use std::sync::{Arc, OnceLock};

use axum::Json;
use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::{Html, IntoResponse};
use serde_json::Value;
use utoipa_swagger_ui::{Config, SwaggerFile};

use super::parameters::PathName;
use crate::app::App;
use crate::error::{Error, Result};

pub(super) async fn openapi(State(app): State<App>) -> Json<&'static Value> {
    static DOCUMENT: OnceLock<Value> = OnceLock::new();
    Json(DOCUMENT.get_or_init(|| super::openapi::document(app.games.catalogue)))
}

/// Served with no redirect, so its files are found through a `<base>`. That is relative, since a proxy may put the whole
/// server under a path.
pub(super) async fn page(uri: Uri) -> Result<impl IntoResponse> {
    const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:";
    let page = swagger_file("index.html")?;
    let base = if uri.path().ends_with('/') { "./" } else { "docs/" };
    let heading = format!(r#"<title>Sandtable API</title><base href="{base}">"#);
    let page = String::from_utf8_lossy(&page.bytes).replacen("<title>Swagger UI</title>", &heading, 1);
    Ok(([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)))
}

pub(super) async fn file(PathName(name): PathName) -> Result<impl IntoResponse> {
    let SwaggerFile { bytes, content_type, .. } = swagger_file(&name)?;
    Ok(([(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "max-age=3600".into())], bytes))
}

fn swagger_file(name: &str) -> Result<SwaggerFile<'static>> {
    let config = Config::from("../openapi.json").validator_url("none").use_base_layout();
    utoipa_swagger_ui::serve(name, Arc::new(config)).map_err(Error::internal)?.ok_or_else(Error::unknown_route)
}
