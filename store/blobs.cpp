#include "store/blobs.h"

#include <libdeflate.h>

#include <algorithm>
#include <span>

#include "base/files.h"
#include "base/parallel.h"
#include "store/git.h"

// Packs and their indexes, as gitformat-pack(5) gives them. libgit2's own builder searches for
// deltas on one thread, and its indexer unpacks and hashes everything once more.
namespace goldsmith::store {
namespace {

// Each loose object costs two flushes, and each pack slows every later lookup a little.
constexpr std::size_t kFewestInAPack = 32;
// Bounds the memory, and keeps offsets within the index's 31 bits.
constexpr std::size_t kPackedAtOnce = std::size_t{48} << 20U;

void append_number(std::string& bytes, std::size_t number) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
}

void append_id(std::string& bytes, const git_oid& id) {
  bytes.append(std::begin(id.id), std::end(id.id));
}

// The type and size as a varint, then the zlib stream.
std::string pack_entry(std::string_view content) {
  std::string entry;
  std::size_t byte = (unsigned{GIT_OBJECT_BLOB} << 4U) | (content.size() & 0xfU);
  for (std::size_t rest = content.size() >> 4U; rest > 0; rest >>= 7U) {
    entry += static_cast<char>(byte | 0x80U);
    byte = rest & 0x7fU;
  }
  entry += static_cast<char>(byte);

  thread_local const Owned<libdeflate_compressor, libdeflate_free_compressor> compressor(
      libdeflate_alloc_compressor(1));
  thread_local std::vector<char> room;
  room.resize(
      std::max(room.size(), libdeflate_zlib_compress_bound(compressor.get(), content.size())));
  return entry.append(room.data(),
                      libdeflate_zlib_compress(compressor.get(), content.data(), content.size(),
                                               room.data(), room.size()));
}

// `blobs` are sorted by id.
void write_pack(const fs::path& folder, std::span<const Blob> blobs) {
  std::vector<std::string> entries(blobs.size());
  parallel_for(blobs.size(), [&](std::size_t i) { entries[i] = pack_entry(blobs[i].content); });
  std::string pack("PACK\0\0\0\2", 8);
  append_number(pack, blobs.size());
  std::string ids;
  std::string checksums;
  std::string offsets;
  for (std::size_t i = 0; i < blobs.size(); ++i) {
    append_id(ids, git::parse_id(blobs[i].id));
    append_number(checksums, libdeflate_crc32(0, entries[i].data(), entries[i].size()));
    append_number(offsets, pack.size());
    pack += std::exchange(entries[i], {});
  }
  const git_oid name = git::sha1({pack});
  append_id(pack, name);

  std::string index("\377tOc\0\0\0\2", 8);
  for (std::size_t byte = 0, count = 0; byte < 256; ++byte) {
    while (count < blobs.size() && static_cast<unsigned char>(ids[count * GIT_OID_RAWSZ]) <= byte)
      ++count;
    append_number(index, count);
  }
  index += ids + checksums + offsets;
  append_id(index, name);
  append_id(index, git::sha1({index}));

  // git sees a pack only once its index is there, and its gc clears away files named tmp_*.
  const std::string stem = folder / ("pack-" + git::hex(name));
  replace_file(stem + ".pack", pack, folder / "tmp_goldsmith", Sync::now);
  replace_file(stem + ".idx", index, folder / "tmp_goldsmith", Sync::now);
}

}  // namespace

void write_blobs(git_repository* repository, std::vector<Blob> blobs) {
  if (blobs.size() < kFewestInAPack) {
    for (const Blob& blob : blobs) {
      git_oid id;
      git::check(
          git_blob_create_from_buffer(&id, repository, blob.content.data(), blob.content.size()),
          "store a file");
    }
    return;
  }
  const fs::path folder = fs::path(git_repository_commondir(repository)) / "objects" / "pack";
  fs::create_directories(folder);
  for (auto first = blobs.begin(), end = first; first != blobs.end(); first = end) {
    for (std::size_t size = 0;
         end != blobs.end() && (end == first || size + end->content.size() <= kPackedAtOnce); ++end)
      size += end->content.size();
    std::ranges::sort(first, end, {}, &Blob::id);
    write_pack(folder, {first, end});
  }
  git::check(git_odb_refresh(
                 git::make<git::Odb>("open the objects", git_repository_odb, repository).get()),
             "read the new pack");
}

}  // namespace goldsmith::store
