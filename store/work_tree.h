#pragma once

#include <set>

#include <string>
#include <vector>

#include "store/git.h"
#include "store/repository.h"

namespace goldsmith::store {

// Throws InputError if applying the changes would overwrite someone's uncommitted work, or write
// through a symbolic link.
// Returns the paths that someone has already brought to their new state by hand.
std::set<std::string> require_untouched(const Repository& repository,
                                        const std::vector<git::Difference>& changes);

// Brings the changed paths, in the work tree and in git's index, to their state in `target`.
// A file that holds neither its old nor its new content is someone's edit, and stays. So do those
// `by_hand`.
void settle(const Repository& repository, const std::vector<git::Difference>& changes,
            const Snapshot& target, const std::set<std::string>& by_hand);

}  // namespace goldsmith::store
