#!/bin/bash
# musl.sh FOLDER: links into FOLDER the headers of the libraries that gridward uses. Debian keeps them
# among glibc's, which a check against musl must not see.
set -euo pipefail
mkdir -p "$1"
ln -sft "$1" /usr/include/{microhttpd.h,jansson*.h,png*.h,z{lib,conf}.h,j{peglib,error,morecfg}.h,check*.h,yaml.h} \
    "/usr/include/$(gcc -print-multiarch)"/{jconfig.h,tiff*.h,curl}
