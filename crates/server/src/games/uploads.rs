//! The scenarios that a game can be created from: the built-in ones, and those that players have uploaded.

use sandtable_api::{ScenarioId, UploadedScenario};
use sandtable_rules::Scenario;
use uuid::Uuid;

use super::{Games, frozen_hash};
use crate::error::{Code, Error, Result};
use crate::limit::Purpose;
use crate::retry::{RetryKey, key_reused};
use crate::secrets::{self, SecretDeriver};
use crate::workers::{lock, off_thread};

const MAX_UPLOADS_PER_KEY: usize = 200;
const ID_PREFIX: &str = "upload-";

impl Games {
    /// Wholly random, because whoever knows the id may read the scenario.
    pub(crate) fn new_upload_id() -> ScenarioId {
        format!("{ID_PREFIX}{}", Uuid::new_v4().simple()).into()
    }

    pub(crate) async fn upload(
        &self,
        scenario: &Scenario,
        owner: Option<Uuid>,
        key: Option<&RetryKey>,
    ) -> Result<UploadedScenario> {
        let retry = key.map(|key| key.for_request(&[b"upload"], &())).transpose()?;
        let token_for = |id: &ScenarioId| {
            retry.as_ref().map_or_else(SecretDeriver::random, |retry| retry.deriver_for(id.as_str())).upload_token()
        };
        let retry_id = retry.as_ref().map(|retry| &retry.id);
        if let Some(retry_id) = retry_id
            && let Some((summary, toml, has_token)) = self.store.uploaded_with(retry_id).await?
        {
            let first = UploadedScenario { owner_token: has_token.then(|| token_for(&summary.id)), summary };
            return if toml == scenario.toml() { Ok(first) } else { Err(key_reused()) };
        }
        self.quota.ensure_room(owner, Purpose::Extra).await?;
        if let Some(owner) = owner
            && self.store.uploads_of(owner).await?.len() >= MAX_UPLOADS_PER_KEY
        {
            let detail = format!("An API key may hold {MAX_UPLOADS_PER_KEY} scenarios. Delete one; its games stay.");
            return Err(Error::new(Code::TooManyGames, detail));
        }
        let owner_token = owner.is_none().then(|| token_for(scenario.id()));
        let hash = owner_token.as_deref().map(secrets::hash);
        if !self.store.add_upload(scenario, owner, hash.as_ref(), retry_id).await? {
            // A duplicate request has just stored its upload, which the second try will find.
            return Box::pin(self.upload(scenario, owner, key)).await;
        }
        self.quota.count(owner, scenario.toml().len() as u64);
        Ok(UploadedScenario { summary: scenario.details().summary.clone(), owner_token })
    }

    /// An upload is always looked for in the database, since another node may have deleted it.
    pub(crate) async fn find_scenario(&self, id: &ScenarioId) -> Result<Option<Scenario>> {
        if !is_upload(id.as_str()) {
            let (catalogue, id) = (self.catalogue, id.clone());
            return off_thread(move || Ok(catalogue.built_in(id.as_str()))).await;
        }
        let Some((toml, _)) = self.store.upload(id.as_str()).await? else { return Ok(None) };
        self.uploaded_scenario(id, toml).await.map(Some)
    }

    /// Reads the text of an upload, or of a copy of one, unless that has been done already.
    pub(crate) async fn uploaded_scenario(&self, id: &ScenarioId, toml: String) -> Result<Scenario> {
        let hash = frozen_hash(id, &toml);
        let cached = lock(&self.scenarios).get(&hash).cloned();
        match cached {
            Some(scenario) => Ok(scenario),
            None => self.read_scenario(&hash, id.clone(), toml).await,
        }
    }

    /// The scenario that a request's body names.
    pub(crate) async fn chosen_scenario(&self, id: &ScenarioId) -> Result<Scenario> {
        self.find_scenario(id).await?.ok_or_else(|| {
            let known = self.catalogue.built_in_ids().collect::<Vec<_>>().join(", ");
            Error::field("/scenario", format!("There is no such scenario. Upload one, or choose from: {known}."))
        })
    }
}

/// Whether it has the form of an upload's id. Other text may not even be fit to send to the database.
pub(crate) fn is_upload(id: &str) -> bool {
    id.strip_prefix(ID_PREFIX).is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
