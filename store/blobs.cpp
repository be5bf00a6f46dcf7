#include "store/blobs.h"

#include <libdeflate.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>

#include "base/parallel.h"
#include "store/git.h"

namespace goldsmith::store {
namespace {

// Each loose object costs two flushes, and each pack slows every later lookup a little.
constexpr std::size_t kFewestInAPack = 32;
constexpr std::size_t kCompressedAtOnce = 512;

// One entry of git's pack format: the type and size as a varint, then the zlib stream.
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
  const std::size_t header = entry.size();
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), content.size());
  entry.resize(header + room);
  entry.resize(header + libdeflate_zlib_compress(compressor.get(), content.data(), content.size(),
                                                 &entry[header], room));
  return entry;
}

std::string pack_header(std::size_t objects) {
  std::string header("PACK\0\0\0\2", 8);
  for (const unsigned shift : {24U, 16U, 8U, 0U}) header += static_cast<char>(objects >> shift);
  return header;
}

void free_writer(git_odb_writepack* writer) { writer->free(writer); }

// libgit2's own pack builder searches for deltas on one thread at a fixed compression level.
// Here it only indexes the stream, which also checks every object before the pack is published.
void write_pack(git_repository* repository, const std::vector<std::string_view>& contents) {
  const auto odb = git::make<git::Odb>("open the objects", git_repository_odb, repository);
  const auto writer = git::make<Owned<git_odb_writepack, free_writer>>(
      "write a pack", git_odb_write_pack, odb.get(), git_indexer_progress_cb{}, nullptr);
  const Owned<EVP_MD_CTX, EVP_MD_CTX_free> checksum(EVP_MD_CTX_new());
  EVP_DigestInit(checksum.get(), EVP_sha1());
  git_indexer_progress progress{};
  const auto append = [&](const void* bytes, std::size_t size) {
    git::check(writer->append(writer.get(), bytes, size, &progress), "write a pack");
  };

  std::string chunk = pack_header(contents.size());
  for (std::size_t first = 0; first < contents.size(); first += kCompressedAtOnce) {
    std::vector<std::string> entries(std::min(kCompressedAtOnce, contents.size() - first));
    parallel_for(entries.size(),
                 [&](std::size_t i) { entries[i] = pack_entry(contents[first + i]); });
    for (const std::string& entry : entries) chunk += entry;
    EVP_DigestUpdate(checksum.get(), chunk.data(), chunk.size());
    append(chunk.data(), chunk.size());
    chunk.clear();
  }
  std::array<unsigned char, 20> trailer{};
  EVP_DigestFinal(checksum.get(), trailer.data(), nullptr);
  append(trailer.data(), trailer.size());
  git::check(writer->commit(writer.get(), &progress), "write a pack");
  git::check(git_odb_refresh(odb.get()), "read the new pack");
}

}  // namespace

void write_blobs(git_repository* repository, const std::vector<std::string_view>& contents) {
  if (contents.size() >= kFewestInAPack) {
    write_pack(repository, contents);
    return;
  }
  for (const std::string_view content : contents) {
    git_oid id;
    git::check(git_blob_create_from_buffer(&id, repository, content.data(), content.size()),
               "store a file");
  }
}

}  // namespace goldsmith::store
