// Turns the CPU's list of passes into dispatches. Each is for all the islands of a batch, however many they are.
#pragma once

#include "resident.h"

namespace supple::gpu {

/// `grid` is needed only if some member has contact.
void record_step(const StepContext& context, const DispatchBatch& dispatch_batch, const ContactGrid& grid,
                 bool copies_out, Table& table, std::vector<Dispatch>& dispatches);

}  // namespace supple::gpu
