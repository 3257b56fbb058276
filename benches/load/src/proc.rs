//! CPU time and memory, from Linux's `/proc`.

use std::fs;

use anyhow::{Context, Result};

/// `/proc` counts in hundredths of a second, whatever the kernel's own tick.
const TICK_MS: f64 = 10.0;

struct Stat {
    name: String,
    parent: u32,
    cpu_ms: f64,
    /// The CPU time of the children that it has waited for.
    reaped_ms: f64,
}

/// None if the process has exited, or is on another machine.
fn stat(pid: u32) -> Option<Stat> {
    let text = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let (name, rest) = text.split_once('(')?.1.rsplit_once(") ")?;
    let fields: Vec<&str> = rest.split(' ').collect();
    let ms = |index: usize| Some(fields.get(index)?.parse::<f64>().ok()? * TICK_MS);
    let parent = fields.get(1)?.parse().ok()?;
    Some(Stat { name: name.into(), parent, cpu_ms: ms(11)? + ms(12)?, reaped_ms: ms(13)? + ms(14)? })
}

pub(crate) fn cpu_ms(pid: u32) -> Result<f64> {
    Ok(stat(pid).with_context(|| format!("process {pid} has gone"))?.cpu_ms)
}

/// For the whole cluster that `backend` belongs to, if that is visible here.
pub(crate) fn cluster_cpu_ms(backend: u32) -> Option<f64> {
    let leader = stat(backend).filter(|own| own.name == "postgres")?.parent;
    let postmaster = stat(leader)?;
    let processes =
        fs::read_dir("/proc").ok()?.filter_map(|entry| stat(entry.ok()?.file_name().to_str()?.parse().ok()?));
    let children: f64 = processes.filter(|process| process.parent == leader).map(|process| process.cpu_ms).sum();
    Some(postmaster.cpu_ms + postmaster.reaped_ms + children)
}

/// User, nice, system and interrupt time on all cores.
pub(crate) fn machine_cpu_ms() -> Result<f64> {
    let text = fs::read_to_string("/proc/stat")?;
    let ticks: Vec<f64> = text.split_whitespace().skip(1).take(6).map(str::parse).collect::<Result<_, _>>()?;
    let [user, nice, system, _idle, _waiting, interrupts] = ticks[..] else { anyhow::bail!("/proc/stat is too short") };
    Ok((user + nice + system + interrupts) * TICK_MS)
}

pub(crate) fn rss_kb(pid: u32) -> Result<f64> {
    let text = fs::read_to_string(format!("/proc/{pid}/status"))?;
    let figure = text.split_once("VmRSS:").and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(figure.with_context(|| format!("process {pid} has gone"))?.parse()?)
}
