// What all of the C API shares. veld.h gives its conventions.
#ifndef VELD_C_BASE_H
#define VELD_C_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef _WIN32
#define VELD_API
#elif defined(VELD_BUILDING_C)
#define VELD_API __declspec(dllexport)
#else
#define VELD_API __declspec(dllimport)
#endif

typedef enum veld_status {
  VELD_OK,
  VELD_BAD_INPUT,  ///< An unknown name, a number that is not finite, a broken scene or file, ...
  VELD_NULL_POINTER,
  VELD_STALE_ID,       ///< The agent is dead, or the obstacle was removed.
  VELD_OUT_OF_MEMORY,  ///< The world still runs.
  VELD_BUSY,           ///< The handle is in use by a call that has not returned.
  VELD_UNEXPECTED      ///< A callback threw, or the system refused something such as a thread.
} veld_status;

/// Why the last call that failed on this thread did so, or "". It needs no memory, and lasts until
/// another call fails on this thread. Past 4,095 bytes it is cut short, and ends with "...".
VELD_API const char* veld_error_message(void);

/// Of the library that is loaded, such as "0.1.0".
VELD_API const char* veld_version(void);

typedef struct veld_scene veld_scene;
typedef struct veld_world veld_world;

/// A point or a direction. In 2D, `z` is 0.
typedef struct veld_vec3 {
  float x;
  float y;
  float z;
} veld_vec3;

/// A rotation, as a unit quaternion.
typedef struct veld_quat {
  float x;
  float y;
  float z;
  float w;
} veld_quat;

/// Where something is, and its velocity in units a second.
typedef struct veld_motion {
  veld_vec3 position;
  veld_vec3 velocity;
} veld_motion;

/// Names one agent for life, and is then stale. Only a restore that undoes its birth frees it.
typedef struct veld_agent_id {
  uint32_t index;       ///< Small and dense, so it suits the game's own arrays.
  uint32_t generation;  ///< How many agents had this index before.
} veld_agent_id;

/// The id of no agent. One that is all zeros is that of the first.
static const veld_agent_id veld_nobody = {0xFFFFFFFF, 0};

/// The tile in column x of row y spans x to x+1 and y to y+1.
typedef struct veld_tile {
  int x;
  int y;
} veld_tile;

typedef int veld_edges;
enum { VELD_EDGES_OPEN, VELD_EDGES_WRAP, VELD_EDGES_WALL };

typedef int veld_up;
enum { VELD_UP_Y, VELD_UP_Z };

/// The space that agents live in.
typedef struct veld_space {
  int dimensions;  ///< 2 or 3.
  veld_vec3 size;  ///< It spans 0 to `size`.
  veld_edges edges;
  veld_up up;
} veld_space;

/// An obstacle or a region. Its surface is `radius` outside a core, which is:
///
/// | `points`      | core                                                                |
/// |---------------|---------------------------------------------------------------------|
/// | one           | that point, a box of `size` round it, or a post of `height` on it   |
/// | two           | the segment between them, or a wall of `height` on it               |
/// | three or more | a polygon, wound either way; in 3D, a column through all heights    |
typedef struct veld_shape {
  const veld_vec3* points;
  int point_count;
  float radius;
  veld_vec3 size;
  float height;
  float angle;  ///< That it is turned to the left, round its first point.
} veld_shape;

typedef int veld_severity;
enum { VELD_SEVERITY_ERROR, VELD_SEVERITY_WARNING };

/// One thing that is amiss. Its strings last for the call of the log.
typedef struct veld_diagnostic {
  veld_severity severity;
  int line;  ///< This and the column count from 1. They are 0, and `file` is "", if it has no
             ///< place.
  int column;
  const char* file;
  const char* message;
  const char* text;  ///< All of those, and the line itself with the place underlined.
} veld_diagnostic;

/// The game's log. `write` is called on the thread that called Veld; with none, nothing is logged.
typedef struct veld_log {
  void (*write)(void* user, const veld_diagnostic* diagnostic);
  void* user;
} veld_log;

/// Names an order or a task, in the events about it. None is 0.
typedef uint32_t veld_ticket;

#ifdef __cplusplus
}
#endif

#endif
