// Veld's C API, in plain C99. Link `veld::c`. docs/c.md is the manual.
//
// - A function that can fail returns a `veld_status`, and `veld_error_message` says why. It has
//   then changed nothing, not even its outputs, unless it says otherwise. No exception leaves Veld.
// - No pointer may be null unless it says so. An array of no items may be.
// - Lengths are in the scene's own units, times in seconds and angles in degrees. Every number
//   must be finite unless it says otherwise.
// - Strings and paths are UTF-8, and end with a NUL. What goes in is copied.
// - A name that comes out of a world lasts as long as the world, and equal names of one world are
//   one pointer. An array that comes out of a handle lasts until the same function is called on
//   that handle again.
// - A handle is for one call at a time, but any number may read a `const` one at once. A call on
//   a handle that is in use, from inside a callback or from another thread, gives `VELD_BUSY`.
// - A `destroy` function takes the address of the handle and makes it null, so a later call with
//   it gives `VELD_NULL_POINTER`, and destroying it again does nothing. Any other copy of that
//   pointer dangles, as after `free`. Handles can be destroyed in any order.
#ifndef VELD_VELD_H
#define VELD_VELD_H

#include "veld/c/agent.h"
#include "veld/c/base.h"
#include "veld/c/brain.h"
#include "veld/c/chase.h"
#include "veld/c/commands.h"
#include "veld/c/handles.h"
#include "veld/c/level.h"
#include "veld/c/open_world.h"
#include "veld/c/queries.h"
#include "veld/c/scene.h"
#include "veld/c/snapshot.h"
#include "veld/c/species.h"
#include "veld/c/steer.h"
#include "veld/c/streaming.h"
#include "veld/c/world.h"

#endif
