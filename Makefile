# gridward. `make help` lists the targets; tests/tests.mk holds those for testing.

CFLAGS ?= -O3 -g
PREFIX ?= /usr/local
BUILD ?= build
PKG_CONFIG ?= pkg-config
LDCONFIG ?= ldconfig

# Some shells leave the ~ of PREFIX=~/.local as it is, and the recipes quote their paths.
with_home = $(if $(filter ~ ~/%,$(firstword $(1))),$(HOME)$(subst ^~,,^$(1)),$(1))
override PREFIX := $(call with_home,$(PREFIX))
override DESTDIR := $(call with_home,$(DESTDIR))

VERSION := $(shell sed -n 's/^.define GW_VERSION "\(.*\)"/\1/p' core/include/gridward.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))
SONAME := libgridward.so.$(MAJOR)
# libmicrohttpd 0.9.71 brought enum MHD_Result, which its callbacks return.
# libtiff 4.5 brought error handlers for each file.
LIBRARIES := 'libmicrohttpd >= 0.9.71' jansson libpng libjpeg 'libtiff-4 >= 4.5' yaml-0.1 zlib
WARNINGS := -Wall -Wextra -Wconversion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wno-missing-field-initializers

comma := ,
write_if_changed = @mkdir -p $(@D); printf '%s\n' "$$TEXT" | cmp -s - $@ || printf '%s\n' "$$TEXT" >$@
sources_in = $(sort $(shell find $(1) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
CORE := $(call objects_of,$(call sources_in,core))
API := $(call objects_of,$(call sources_in,api))
SERVER := $(call objects_of,$(call sources_in,server))
ASSETS := openapi.yaml $(sort $(shell find server/web -type f))

# A layer sees only its own headers and those below it, so dependencies can point one way only.
# The core does not link libm. Without errno to set, a square root is one instruction.
core_FLAGS = -fno-math-errno -ffp-contract=off -Icore -Icore/include
api_FLAGS = -fno-plt -D_GNU_SOURCE -Iapi -Icore/include $(shell $(PKG_CONFIG) --silence-errors --cflags $(LIBRARIES))
server_FLAGS = -Iserver -I$(BUILD) $(api_FLAGS)
SANITIZED := $(findstring -fsanitize,$(CFLAGS))
# Assertions, and a check of every answer, are on with DEBUG=1 or a sanitizer.
CHECKS := $(if $(DEBUG)$(SANITIZED),,-DNDEBUG)
# One set of objects serves both libraries. Under -fPIC alone, gcc inlines only static functions.
PIC := -fPIC -fno-semantic-interposition
flags_for = -std=c11 $(WARNINGS) $(CHECKS) $(PIC) $($(firstword $(subst /, ,$(1)))_FLAGS)
LIBS = $(shell $(PKG_CONFIG) --silence-errors --libs $(LIBRARIES)) -lm -pthread

.PHONY: all library help run deps deps-to-run find-libraries install uninstall dist clean FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/gridward library ## build the program, build/gridward, and the library

library: $(BUILD)/libgridward.a $(BUILD)/libgridward.so ## build only the library, which needs only libc

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 16

# Sub-makes look for the libraries only after they are installed.
run: deps-to-run ## start the server, first installing what is missing
	@$(MAKE) --no-print-directory all
	exec $(BUILD)/gridward serve

deps-to-run:
	@sh .ci/deps run

deps: ## install what `run` and `test` need, where it is missing; NO_DEPS=1 only names it
	@sh .ci/deps run test

export CC NO_DEPS

$(API) $(SERVER): | find-libraries
find-libraries:
	@$(PKG_CONFIG) --print-errors --exists $(LIBRARIES)

$(BUILD)/gridward: $(SERVER) $(API) $(BUILD)/libgridward.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

$(BUILD)/libgridward.a: $(CORE)
	rm -f $@ && $(AR) rcs $@ $^

# With -z defs, a call outside libc fails the link. clang leaves a sanitizer's symbols undefined.
$(BUILD)/$(SONAME): $(CORE) core/package/gridward.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script=core/package/gridward.map \
	    $(if $(SANITIZED),,-Wl$(comma)-z$(comma)defs) -o $@ $(CORE)

$(BUILD)/libgridward.so: $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo '$(CC) $<'
	@$(CC) $(call flags_for,$<) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/server/http/assets.o: $(BUILD)/assets.inc
$(BUILD)/assets.inc: server/embed.sh $(shell find server/web -type d) $(ASSETS)
	@mkdir -p $(@D)
	sh server/embed.sh $(ASSETS) >$@

# It changes, and so everything is rebuilt, when the compiler or its flags do.
$(BUILD)/flags: export TEXT = $(CC) $(CXX) $(foreach layer,core api server tests,$(call flags_for,$(layer))) \
                              $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(LIBS) $(LDLIBS)
$(BUILD)/flags: FORCE
	$(write_if_changed)

# Outside /usr the loader may not find the library, so pkg-config tells programs where it is.
RPATH := $(if $(filter /usr,$(PREFIX)),,-Wl$(comma)-rpath$(comma)$${libdir})

$(BUILD)/package/%: core/package/%.in FORCE
	@mkdir -p $(@D)
	@sed 's|@PREFIX@|$(PREFIX)|; s|@RPATH@|$(RPATH)|; s|@VERSION@|$(VERSION)|; s|@MAJOR@|$(MAJOR)|' $< >$@

$(BUILD)/gridward.1: $(BUILD)/gridward
	$< manual >$@

CMAKE_FILES := gridward-config.cmake gridward-config-version.cmake
HEADERS := $(wildcard core/include/gridward/*.h)
INSTALLED := $(HEADERS:core/%=%) \
             bin/gridward include/gridward.h lib/libgridward.a lib/libgridward.so lib/$(SONAME) \
             lib/libgridward.so.$(VERSION) lib/pkgconfig/gridward.pc $(CMAKE_FILES:%=lib/cmake/gridward/%) \
             share/man/man1/gridward.1
ROOT = $(DESTDIR)$(PREFIX)
# Only root's own installation belongs in the loader's cache; a staged one does not.
refresh_loader = [ -n '$(DESTDIR)' ] || [ "$$(id -u)" != 0 ] || $(LDCONFIG)

install: $(BUILD)/gridward.1 $(addprefix $(BUILD)/package/,gridward.pc $(CMAKE_FILES))
install: all ## install under DESTDIR and PREFIX
	install -D -m 755 $(BUILD)/gridward '$(ROOT)/bin/gridward'
	install -D -m 644 $(BUILD)/gridward.1 '$(ROOT)/share/man/man1/gridward.1'
	install -D -m 644 core/include/gridward.h '$(ROOT)/include/gridward.h'
	install -D -m 644 -t '$(ROOT)/include/gridward' $(HEADERS)
	install -D -m 644 $(BUILD)/libgridward.a '$(ROOT)/lib/libgridward.a'
	install -m 755 $(BUILD)/$(SONAME) '$(ROOT)/lib/libgridward.so.$(VERSION)'
	ln -sf libgridward.so.$(VERSION) '$(ROOT)/lib/$(SONAME)'
	ln -sf $(SONAME) '$(ROOT)/lib/libgridward.so'
	install -D -m 644 $(BUILD)/package/gridward.pc '$(ROOT)/lib/pkgconfig/gridward.pc'
	install -d '$(ROOT)/lib/cmake/gridward'
	install -m 644 $(CMAKE_FILES:%=$(BUILD)/package/%) '$(ROOT)/lib/cmake/gridward'
	-@$(refresh_loader)

uninstall: ## remove what `install` put there
	rm -f $(foreach file,$(INSTALLED),'$(ROOT)/$(file)')
	[ ! -d '$(ROOT)/lib/cmake/gridward' ] || rmdir '$(ROOT)/lib/cmake/gridward'
	[ ! -d '$(ROOT)/include/gridward' ] || rmdir '$(ROOT)/include/gridward'
	-@$(refresh_loader)

RELEASED := Makefile Dockerfile openapi.yaml README.md .ci .biome.json .clang-format .clang-tidy .dockerignore \
            api core docs server tests

dist: ## make the release tarball in build/
	@mkdir -p $(BUILD)
	find $(RELEASED) -name node_modules -prune -o -name generated -prune -o -type f -print | LC_ALL=C sort | \
	    tar -czf $(BUILD)/gridward-$(VERSION).tar.gz --transform 's|^|gridward-$(VERSION)/|' --owner=0 --group=0 -T -

clean: ## remove build/
	rm -rf $(BUILD)

-include tests/tests.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
