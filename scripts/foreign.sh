# What the builds for other platforms share. Source it after common.sh.
# shellcheck shell=bash disable=SC2154 # common.sh sets the variables

# unpack FOLDER PACKAGE...: their files, with nothing that they need and no change to the system.
unpack() {
  local folder=$1 package
  shift
  mkdir -p "$folder"
  (cd "$folder" && quietly apt-get download "$@") || {
    with_apt update
    (cd "$folder" && quietly apt-get download "$@")
  }
  for package in "$folder"/*.deb; do dpkg-deb --extract "$package" "$folder" && rm "$package"; done
}

# gather_sources FOLDER: fills FOLDER/include for cmake/from_sources.cmake.
gather_sources() {
  local folder=$1
  # Only these are linked, since the rest of /usr/include is for this system alone.
  mkdir -p "$folder/include"
  ln -sf /usr/include/{CLI,fast_float,fmt,hwy,nlohmann,protozero} "$folder/include"
  # The package of pugixml has no source, and this one has a copy.
  if [[ ! -e $folder/include/OpenImageIO ]]; then
    unpack "$folder/unpacked" libopenimageio-dev
    ln -sf ../unpacked/usr/include/OpenImageIO "$folder/include"
  fi
}

# build_from_sources NAME CMAKE_ARGUMENT...: builds tests/platforms as build/NAME.
build_from_sources() {
  local name=$1 folder=$root/build/$1
  shift
  gather_sources "$folder"
  quietly cmake -S "$root/tests/platforms" -B "$folder" -G Ninja -DINCLUDES="$folder/include" "$@"
  build "$name" veld_cli file_tests
}

# write_launcher FILE COMMAND...: makes FILE a program that runs the command with its arguments.
write_launcher() {
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
  chmod +x "$1"
}
