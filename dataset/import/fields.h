#pragma once

#include "schema/document_names.h"
#include "schema/json.h"

namespace goldsmith::dataset {

// Makes a row of values as people and other tools write them. `fields` has them by what they are
// for, and `rest`, which becomes metadata, by their columns. Throws InputError.
GivenRow row_from(Json fields, Json rest, const DocumentNames& documents);

}  // namespace goldsmith::dataset
