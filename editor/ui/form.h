// Draws settings as lines of the inspector. One that the file leaves out is dim, and shows its default.
#pragma once

#include "app.h"
#include "schema.h"

namespace supple::editor {

void draw_form(App& app, const Form& form);

}  // namespace supple::editor
