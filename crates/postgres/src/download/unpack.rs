//! Unpacks a `.conda` package and writes its final location over the placeholder it was built with.

use std::fs;
use std::io::{self, Cursor};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use memchr::{memchr, memmem};
use rattler_conda_types::package::{FileMode, PackageFile, PathType, PathsJson};
use zip::ZipArchive;

/// Unpacks into `staging`, ready to be moved to `prefix`. The archive must have passed its hash check.
pub(super) fn package(archive: &[u8], staging: &Path, prefix: &Path) -> io::Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(archive))?;
    for index in 0..archive.len() {
        let member = archive.by_index(index)?;
        if member.name_raw().ends_with(b".tar.zst") {
            tar::Archive::new(zstd::Decoder::new(member)?).unpack(staging)?;
        }
    }
    for entry in PathsJson::from_package_directory(staging)?.paths {
        if let Some(placeholder) = entry.prefix_placeholder
            && entry.path_type == PathType::HardLink
        {
            let path = staging.join(entry.relative_path);
            let (old, new) = (placeholder.placeholder.as_bytes(), prefix.as_os_str().as_bytes());
            let relocated = match placeholder.file_mode {
                FileMode::Text => replace(&fs::read(&path)?, old, new),
                FileMode::Binary => replace_in_c_strings(fs::read(&path)?, old, new)?,
            };
            // A new file, since the old one may be read-only.
            let permissions = fs::metadata(&path)?.permissions();
            fs::remove_file(&path)?;
            fs::write(&path, relocated)?;
            fs::set_permissions(&path, permissions)?;
        }
    }
    // Every package has its own description at this one path.
    fs::remove_dir_all(staging.join("info"))
}

fn replace(text: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut replaced = Vec::with_capacity(text.len());
    let mut copied = 0;
    for start in memmem::find_iter(text, old) {
        replaced.extend_from_slice(&text[copied..start]);
        replaced.extend_from_slice(new);
        copied = start + old.len();
    }
    replaced.extend_from_slice(&text[copied..]);
    replaced
}

/// Pads each changed string with NULs, so that nothing else in the file moves.
/// This is how PostgreSQL comes to find the time zone data, without which it refuses sqlx's `TimeZone=UTC`.
pub(super) fn replace_in_c_strings(mut binary: Vec<u8>, old: &[u8], new: &[u8]) -> io::Result<Vec<u8>> {
    if new.len() > old.len() {
        return Err(io::Error::other("its path is too long"));
    }
    let mut end = 0;
    while let Some(offset) = memmem::find(&binary[end..], old) {
        let start = end + offset;
        end = memchr(0, &binary[start..]).map_or(binary.len(), |length| start + length);
        let mut string = replace(&binary[start..end], old, new);
        string.resize(end - start, 0);
        binary[start..end].copy_from_slice(&string);
    }
    Ok(binary)
}
