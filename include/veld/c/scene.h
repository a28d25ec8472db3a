// Scenes: reading them, the game's own behaviours in them, and hot reload.
#ifndef VELD_C_SCENE_H
#define VELD_C_SCENE_H

#include "veld/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What one agent knows when a behaviour of the game's is asked. The arrays last for that call.
typedef struct veld_situation {
  uint32_t index;  ///< Of its id.
  veld_motion self;
  veld_vec3 heading;
  float speed;  ///< That its state asks for.
  float dt;
  double time;
  /// What the `target` sense finds, the nearest first, or else the point `at`.
  const veld_motion* targets;
  const float* settings;  ///< In the order of the behaviour's.
  int target_count;
  int setting_count;
} veld_situation;

/// What a behaviour acts on. With nothing there, its rule is not called.
typedef int veld_reads;
enum {
  VELD_READS_NOTHING,
  VELD_READS_NEAREST,    ///< It takes `target` or `at`.
  VELD_READS_NEIGHBOURS  ///< It takes `target`, and gets as many as that sense's `nearest`, or 10.
};

/// An attribute of a behaviour's own, which holds a number.
typedef struct veld_setting {
  const char* name;
  float fallback;
} veld_setting;

/// A behaviour of the game's own, which scenes name as they do Veld's.
typedef struct veld_behaviour {
  const char* name;  ///< Its tag: lower-case letters, digits and hyphens.
  veld_reads reads;
  int setting_count;  ///< At most 8.
  const veld_setting* settings;
  /// Writes the velocity to ask for, or returns false to have no say; one that is not finite has
  /// none either. It is called from several threads at once.
  bool (*rule)(void* user, const veld_situation* situation, veld_vec3* velocity);
  void* user;  ///< It must outlive every world, snapshot and recording that has the behaviour.
} veld_behaviour;

/// Where a scene's files come from. With all zeros, that is anywhere on disk.
typedef struct veld_files {
  const char* folder;  ///< No file outside it is read. May be null.
  /// Stands in for the disk, and returns false if there is no such file. The bytes must last until
  /// it is called again, or the load or the poll returns. May be null.
  bool (*read)(void* user, const char* path, const void** bytes, size_t* size);
  void* user;  ///< It must last for the load, and for as long as a watcher polls the scene.
} veld_files;

typedef struct veld_scene_def {
  const veld_behaviour* behaviours;
  int behaviour_count;
  veld_log log;  ///< Gets every error and warning, before the call returns.
  veld_files files;
} veld_scene_def;

VELD_API veld_scene_def veld_default_scene_def(void);

/// Reads a scene file of either dialect, with all that it names. `def` may be null.
VELD_API veld_status veld_scene_load(const char* file, const veld_scene_def* def,
                                     veld_scene** scene);

/// The same for the `size` bytes of a file. Messages call it `name`, and what it includes is read
/// from disk, relative to that name.
VELD_API veld_status veld_scene_parse(const void* bytes, size_t size, const char* name,
                                      const veld_scene_def* def, veld_scene** scene);

/// The worlds that were made from it go on.
VELD_API veld_status veld_scene_destroy(veld_scene** scene);

/// Writes it as one file. If that fails, the old file is whole.
VELD_API veld_status veld_scene_save(const veld_scene* scene, const char* file);

VELD_API veld_status veld_scene_set_seed(veld_scene* scene, uint64_t seed);

/// Gives a new value to a param that the species has or inherits.
VELD_API veld_status veld_scene_set_param(veld_scene* scene, const char* species, const char* param,
                                          float value);

/// Makes the scene start with `count` of a species, shared among its spawns.
VELD_API veld_status veld_scene_set_population(veld_scene* scene, const char* species, int count);

/// Notices when a scene file changes, or any file that it names.
typedef struct veld_watcher veld_watcher;

typedef int veld_reload;
enum { VELD_RELOAD_UNCHANGED, VELD_RELOAD_APPLIED, VELD_RELOAD_REFUSED };

/// The files as they now stand count as seen. It keeps to the `veld_files` that the polled world's
/// scene was loaded from.
VELD_API veld_status veld_watcher_create(const char* file, veld_watcher** watcher);
/// It keeps to `files`, whatever the world. One that was made from a snapshot's bytes has none.
VELD_API veld_status veld_watcher_create_from(const char* file, veld_files files,
                                              veld_watcher** watcher);
VELD_API veld_status veld_watcher_destroy(veld_watcher** watcher);

/// Reloads the world if a file has changed since the last call. It costs a look at each file's size
/// and time, or a reading of each file that the game gives. A broken scene is refused once, which
/// is no failure, and the old rules go on.
VELD_API veld_status veld_watcher_poll(veld_watcher* watcher, veld_world* world,
                                       veld_reload* result);

/// The errors and warnings of the last change, or "". The world's log gets the errors too. The text
/// lasts until this is called again.
VELD_API veld_status veld_watcher_report(veld_watcher* watcher, const char** text);

#ifdef __cplusplus
}
#endif

#endif
