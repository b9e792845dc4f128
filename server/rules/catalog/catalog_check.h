#pragma once

#include "absl/status/status.h"
#include "entitled/v1/catalog.pb.h"

namespace entitled::rules {

// Whether a catalog is sound in itself. The error names the product and the field.
absl::Status CheckCatalog(const v1::Catalog& catalog);

// Only the part of that check that is about its size.
absl::Status CheckCatalogSize(const v1::Catalog& catalog);

}  // namespace entitled::rules
