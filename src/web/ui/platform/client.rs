//! Asks workers by type, and feeds them the packs that they lack.

use std::marker::PhantomData;

use yew::Callback;

use super::lane::Lane;
use super::{downloads, site};
use crate::web::assets;
use crate::web::failure::{Failure, Result};
use crate::web::parcel::{Data, Parcel};
use crate::web::protocol::{Call, Infer, Jobs, REFUSAL, Supply};
use crate::work::Progress;
use crate::{Error, Pack};

/// A worker of the kind `W`. It takes only that kind's calls.
pub struct Client<W>(Lane, PhantomData<W>);

pub const INFER: Client<Infer> = Client(Lane::Infer, PhantomData);
/// For quick questions: synonyms, and what a table holds.
pub const HELPER: Client<Jobs> = Client(Lane::Helper, PhantomData);
/// Each long job has a worker of its own, since terminating that is the only way to stop it.
pub const LEARNER: Client<Jobs> = Client(Lane::Learn, PhantomData);
pub const FILE_SCORER: Client<Jobs> = Client(Lane::RateFile, PhantomData);
pub const OVERSAMPLER: Client<Jobs> = Client(Lane::Oversample, PhantomData);
pub const COMPARERS: [Client<Jobs>; 2] = [Client(Lane::Compare, PhantomData), Client(Lane::CompareToo, PhantomData)];

impl<W> Client<W> {
    pub async fn ask<C: Call<W>>(self, call: &C) -> Result<C::Reply> {
        self.ask_watching(call, Callback::noop()).await
    }

    /// Dropping the future aborts the call.
    pub async fn ask_watching<C: Call<W>>(self, call: &C, on_progress: Callback<Progress>) -> Result<C::Reply> {
        exchange(self.0, Parcel::new(C::NAME, call), on_progress).await?.open().ok_or(Failure::WorkerStopped)
    }
}

async fn exchange(lane: Lane, call: Parcel, on_progress: Callback<Progress>) -> Result<Parcel> {
    loop {
        let failure = match send(lane, call.clone(), on_progress.clone()).await {
            Err(Failure::Core(Error::MissingPacks(packs))) => supply(lane, &packs).await.err(),
            Err(failure @ (Failure::WorkerStopped | Failure::Download(_) | Failure::Offline(_))) => Some(failure),
            settled => return settled,
        };
        if let Some(failure) = failure {
            return Err(site::blame_update(failure).await);
        }
    }
}

async fn send(lane: Lane, call: Parcel, on_progress: Callback<Progress>) -> Result<Parcel> {
    let answer = lane.send(call, on_progress).await?;
    if answer.label == REFUSAL { Err(answer.open().map_or(Failure::WorkerStopped, Failure::Core)) } else { Ok(answer) }
}

async fn supply(lane: Lane, packs: &[Pack]) -> Result<()> {
    let started: Vec<_> = packs.iter().map(|&pack| (pack, downloads::pack(pack))).collect();
    for (pack, download) in started {
        // Kept with this build's code, and cleared with it, since no other build can read it.
        let unpacked_address = site::app_folder() + &assets::address(pack);
        if let Some(data) = downloads::kept(&unpacked_address).await {
            match offer(lane, Supply { pack, data, is_unpacked: true }, &unpacked_address).await {
                Err(Failure::DamagedDownload) => {}
                Err(failure) => return Err(failure),
                Ok(_) => continue,
            }
        }
        let (data, address) = (download.await?, assets::address(pack));
        if let Some(unpacked) = offer(lane, Supply { pack, data: data.clone(), is_unpacked: false }, &address).await? {
            downloads::keep(&unpacked_address, &unpacked);
        }
        downloads::keep(&address, &data);
    }
    Ok(())
}

/// A copy that the worker refuses is not used again.
async fn offer(lane: Lane, call: Supply, address: &str) -> Result<Option<Data>> {
    match send(lane, Parcel::new(<Supply as Call<Infer>>::NAME, &call), Callback::noop()).await {
        Err(Failure::Core(_)) => {
            downloads::reject(address);
            Err(Failure::DamagedDownload)
        }
        answer => answer?.open().ok_or(Failure::WorkerStopped),
    }
}
