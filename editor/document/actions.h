// What the artist does with a selection of points. Each is one step of history.
#pragma once

#include "studio.h"

namespace supple::editor {

/// Whether points of an actor, or a point of its path, are selected.
bool has_points(const Studio& studio);
/// The selection as a group. One that holds just these points is used if there is one. Returns its name.
std::string group_selection(Studio& studio, const std::string& name = "group");
/// Gives a group the selected points in place of its own.
void assign_group(Studio& studio, const std::string& group);
/// Holds the selection where it starts, and sets the preview going.
void pin_selection(Studio& studio);
void pin_group(Studio& studio, const std::string& group);
/// Takes the selected points out of every attachment. With none selected, it removes the attachments.
void unpin_selection(Studio& studio);
/// Adds a ball with mass under the selection, and attaches the two.
void hang_weight(Studio& studio);

/// Makes the selection a group, and returns it as ACTOR.GROUP for `stitch`.
std::string mark_seam(Studio& studio);
void stitch(Studio& studio, const std::string& from_seam);

/// Writes the shape that the selected actor has in the preview as its blueprint's `start_pose`.
Status keep_pose(Studio& studio);

}  // namespace supple::editor
