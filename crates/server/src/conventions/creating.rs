//! A new convention, and its organiser's token.

use sandtable_api::{ConventionId, NewConvention};
use sandtable_convention::Convention;
use uuid::Uuid;

use super::Conventions;
use crate::error::{Error, Result};
use crate::limit::Purpose;
use crate::packed;
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, Digest, SecretDeriver};
use crate::store::{Committed, ConventionRow};

impl Conventions {
    /// `owner` is an API key's id, and the key itself. Returns the convention and its organiser's token.
    pub(crate) async fn create(
        &self,
        request: &NewConvention,
        owner: Option<(Uuid, &str)>,
        key: Option<&RetryKey>,
    ) -> Result<(ConventionId, String)> {
        let token = |row: &ConventionRow, deriver: SecretDeriver| match owner {
            Some((_, api_key)) => row.organiser_token_for(api_key),
            None => deriver.organiser_token(),
        };
        let retry = key.map(|key| key.for_request(&[b"create convention"], request)).transpose()?;
        let is_repeat = match &retry {
            Some(retry) => self.store.convention_request(&retry.id).await?.is_some(),
            None => false,
        };
        if !is_repeat {
            self.games.quota.ensure_room(owner.map(|(id, _)| id), Purpose::Extra).await?;
        }
        let state = packed::encode(&Convention::new(&request.name)?)?;
        let (deriver, receipt) = Retry::begin(retry.as_ref());
        // Wholly random, because whoever knows the id may watch.
        let id = ConventionId(Uuid::new_v4());
        let [salt, token_salt] = rand::random::<[Digest; 2]>().map(Vec::from);
        let row = ConventionRow { id, owner: owner.map(|(id, _)| id), salt, token_salt };
        let organiser = token(&row, deriver);
        let committed =
            self.store.create_convention(&row, &state, &secrets::hash(&organiser), receipt.as_ref()).await?;
        let Some(retry) = retry.filter(|_| committed == Committed::Conflict) else { return Ok((id, organiser)) };

        let first = self.store.convention_request(&retry.id).await?.ok_or_else(Error::contention)?;
        let loaded = self.load(first.convention).await?;
        Ok((first.convention, token(&loaded.row, retry.repeat(&first.receipt)?)))
    }
}
