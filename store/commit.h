#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "store/lock.h"
#include "store/repository.h"

namespace goldsmith::store {

// The files to add or replace, by path. nullopt removes one.
using Changes = std::map<std::string, std::optional<std::string_view>>;

// Throws InputError, with the cure, on a detached HEAD or in an unfinished merge or rebase.
void require_writable(const Repository& repository);

// Commits the changes on top of `base`, and returns the commit's id; empty if nothing differs.
//
// The order is: objects, a record of intent, working files, git's index, and last the branch, by
// compare-and-swap. A failure undoes the steps, and recover() finishes them after a crash. An
// annotated `tag` follows, if it can be made.
std::string commit(const Repository& repository, const WriteLock& lock, const Snapshot& base,
                   const Changes& changes, const std::string& message, const std::string& tag = "");

// The name that git would sign with, or else the login name.
std::string user_name(const Repository& repository);

bool needs_recovery(const Repository& repository);
void recover(const Repository& repository, const WriteLock& lock);

}  // namespace goldsmith::store
