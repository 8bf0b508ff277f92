# Tests, checks and benchmarks. Each sanitizer has a build folder of its own.

# A sanitizer's reports need only lines, and -g1 compiles faster than -g.
SANITIZE := -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
SUBMAKE = $(MAKE) --no-print-directory $(JOBS)
ASAN = BUILD=$(BUILD)/asan CFLAGS='$(SANITIZE) -fsanitize=address,undefined'
TSAN = BUILD=$(BUILD)/tsan CFLAGS='$(SANITIZE) -fsanitize=thread'
FUZZ = BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=address,undefined,fuzzer-no-link'
# For another processor or libc, pkg-config is silenced: it would add this machine's headers.
ARM = BUILD=$(BUILD)/arm CC=aarch64-linux-gnu-gcc CFLAGS='-O2 -Werror' LDFLAGS=-static DEBUG=1 PKG_CONFIG=true
MUSL = BUILD=$(BUILD)/musl CC=musl-gcc CFLAGS='-fsyntax-only -Werror -isystem $(BUILD)/musl/include' DEBUG=1 \
       PKG_CONFIG=true
CLANG = BUILD=$(BUILD)/clang CC=$(NEW_CLANG) CFLAGS='-O0 -Werror' DEBUG=1
# Some of gcc's warnings come from its optimiser. None of clang's do, and clang-tidy reports those.
LINT_GCC = BUILD=$(BUILD)/lint-gcc CC=gcc CFLAGS='-O2 -Werror' DEBUG=
FUZZ_SECONDS ?= 60
# How far clang's analyser follows the paths through one function. This is its own default.
ANALYZER_NODES ?= 225000
NEW_CLANG ?= clang-22

# .ci/deps puts here the programs that it cannot install as packages.
TOOLS := $(CURDIR)/build/tools
export NEW_CLANG TOOLS
export PATH := $(PATH):$(TOOLS)/bin

tests_FLAGS = -Itests -Icore $(server_FLAGS) $(shell $(PKG_CONFIG) --silence-errors --cflags check libcurl igraph)
SUPPORT := $(call objects_of,$(call sources_in,tests/support))
CASE_FILES := $(call sources_in,tests/core tests/api tests/server)
CASES := $(CASE_FILES:tests/%.c=%)
THREADED_FILES = $(sort $(filter tests/server/%,$(CASE_FILES)) $(shell grep -l support/threads.h $(CASE_FILES)))
SUITES := $(call objects_of,tests/main.c $(CASE_FILES))
PRODUCT := $(filter-out %/main.o,$(SERVER)) $(API) $(CORE)
FUZZERS := $(patsubst tests/fuzz/%.c,fuzz-%,$(wildcard tests/fuzz/*.c))
BENCHES := $(patsubst tests/bench/%.c,bench-%,$(wildcard tests/bench/*.c))
C_FILES := $(shell find core api server tests -name '*.[ch]' -not -path '*/node_modules/*')
C_SOURCES := $(filter %.c,$(C_FILES))
objects_in = $(patsubst %.c,$(BUILD)/$(1)/obj/%.o,$(2))
PYTHON_FILES := $(shell find tests -name '*.py' -not -path '*/node_modules/*')
NODE := tests/node/node_modules/.package-lock.json
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(shell $(PKG_CONFIG) --libs libcurl)

.PHONY: prepare test test-threads test-maps test-contract test-browser test-docs test-image test-install \
        test-replicas test-tiled test-geojson test-coverage test-surveys test-godot test-neon \
        test-portable test-make fuzz soak bench lint format

# What several targets need. Once it is built, they can run side by side.
prepare: all $(BUILD)/tables $(BUILD)/soak $(BUILD)/cases.inc $(NODE)

test: deps ## run the Check suites under AddressSanitizer and UBSan
	+@$(SUBMAKE) $(ASAN) $(BUILD)/asan/gridward $(BUILD)/asan/suites
	@bash tests/system/cases.sh $(BUILD)/asan $(CASES)

test-threads: ## run the cases that start threads under ThreadSanitizer
	+@$(SUBMAKE) $(TSAN) CASE_FILES='$(THREADED_FILES)' $(BUILD)/tsan/gridward $(BUILD)/tsan/suites
	@TSAN_OPTIONS=halt_on_error=1 bash tests/system/cases.sh $(BUILD)/tsan $(THREADED_FILES:tests/%.c=%)

test-maps: all ## check that gcc and clang, at -O0 and -O3, draw the same maps
	bash tests/system/maps.sh $(BUILD)

test-contract: all $(BUILD)/tables $(NODE) ## check openapi.yaml against the code and a live server
	@sh .ci/deps contract
	cd tests/node && npm run --silent contract

test-browser: all $(NODE) ## drive the playground in headless browsers
	@sh .ci/deps browser
	cd tests/node && node --test browser.test.js

test-docs: all $(NODE) ## run the examples in the README and the docs
	@sh .ci/deps gdal
	cd tests/node && node --test docs.test.js

test-image: ## build and run the Dockerfile with buildah, as root
	@sh .ci/deps tiled
	bash tests/system/image.sh

test-install: dist ## install from the tarball; use the library from C, CMake, Python and a 1.0.0 program
	@sh .ci/deps install
	bash tests/system/install.sh $(BUILD)/gridward-$(VERSION).tar.gz

test-replicas: all ## restart two replicas behind HAProxy, under load
	cd tests/node && node --test replicas.test.js

test-tiled: all ## render a Tiled export with Tiled itself
	@sh .ci/deps tiled
	bash tests/system/tiled.sh

test-geojson: all ## check format=geojson with Shapely
	@sh .ci/deps geojson
	/usr/bin/python3 tests/system/geojson.py $(BUILD)/gridward

test-coverage: all ## measure the coverage of plans again with Shapely
	@sh .ci/deps geojson
	/usr/bin/python3 tests/system/coverage.py $(BUILD)/gridward

test-surveys: all ## check heights, frames and converted drawings against GDAL and Poppler
	@sh .ci/deps geojson gdal
	/usr/bin/python3 tests/system/surveys.py $(BUILD)/gridward

test-godot: all ## load a world in Godot
	@sh .ci/deps godot
	bash tests/system/godot.sh $(BUILD)/gridward

test-neon: ## check the NEON kernels against the portable ones, under QEMU
	@sh .ci/deps neon
	+@$(SUBMAKE) $(ARM) $(BUILD)/arm/kernels
	qemu-aarch64 $(BUILD)/arm/kernels neon

test-portable: ## compile against musl's headers, and with NEW_CLANG, with warnings as errors
	@sh .ci/deps portable
	@bash tests/system/musl.sh $(BUILD)/musl/include
	+@$(SUBMAKE) -sk $(MUSL) $(call objects_in,musl,$(filter-out tests/bench/%,$(C_SOURCES))) >/dev/null
	+@$(SUBMAKE) -sk $(CLANG) $(call objects_in,clang,$(C_SOURCES)) >/dev/null

test-make: ## check that changed flags rebuild, and that libraries are checked
	bash tests/system/make.sh

fuzz: ## run each libFuzzer target for FUZZ_SECONDS; needs clang
	+@$(SUBMAKE) $(FUZZ) $(addprefix $(BUILD)/fuzz/,$(FUZZERS))
	sh tests/fuzz/run.sh $(FUZZ_SECONDS) $(addprefix $(BUILD)/fuzz/,$(FUZZERS))

soak: all $(BUILD)/soak ## send a million mixed requests, and watch the memory
	GRIDWARD=$(BUILD)/gridward $(BUILD)/soak

bench: ## measure speed and memory beside the peers; BOARDS, PLANS and SETS name more files
	@sh .ci/deps run test bench highs
	+@$(SUBMAKE) all $(addprefix $(BUILD)/,$(BENCHES))
	@for bench in $(filter $(or $(ONLY:%=bench-%),%),$(BENCHES)); do \
	    case $$bench in bench-coverage) files='$(PLANS)' ;; bench-sets) files='$(SETS)' ;; *) files='$(BOARDS)' ;; esac; \
	    GRIDWARD=$(BUILD)/gridward $(BUILD)/$$bench $$files || exit; done

TIDIED := $(patsubst %.c,$(BUILD)/tidy/%,$(C_SOURCES))

lint: $(NODE) ## clang-format, clang-tidy, warnings as errors, and the other languages' linters
	clang-format --dry-run --Werror $(C_FILES) tests/bench/peers/*.cpp
	+@$(SUBMAKE) -sk $(LINT_GCC) $(call objects_in,lint-gcc,$(C_SOURCES)) >/dev/null
	+@$(SUBMAKE) -k $(TIDIED)
	shellcheck -x .ci/run .ci/deps server/embed.sh tests/*/*.sh
	$(if $(PYTHON_FILES),flake8 --max-line-length 100 $(PYTHON_FILES))
	cd tests/node && npm run --silent lint

$(BUILD)/tidy/%: %.c $(filter %.h,$(C_FILES)) .clang-tidy $(BUILD)/assets.inc $(BUILD)/cases.inc
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(call flags_for,$<) -UNDEBUG -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) && touch $@

format: $(NODE) ## rewrite the code as the formatters want it
	clang-format -i $(C_FILES) tests/bench/peers/*.cpp
	cd tests/node && npm run --silent format

$(NODE): tests/node/package-lock.json
	cd tests/node && npm ci --ignore-scripts --no-audit --no-fund

$(SUITES): | $(BUILD)/cases.inc
$(BUILD)/cases.inc: export TEXT = \#define CASES(X) $(subst /,$(comma),$(patsubst %,X(%),$(CASES)))
$(BUILD)/cases.inc: FORCE
	$(write_if_changed)

$(BUILD)/suites: $(SUITES) $(SUPPORT) $(PRODUCT)
	@$(LINK) $(shell $(PKG_CONFIG) --libs check)

$(BUILD)/tables $(BUILD)/soak: $(BUILD)/%: $(BUILD)/obj/tests/system/%.o $(SUPPORT) $(PRODUCT)
	@$(LINK)

# The linker takes from the archive only what these objects lack.
$(BUILD)/map-drawer: $(call objects_of,$(call sources_in,core/base core/islands api/islands)) FORCE
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) \
	    $(patsubst $(BUILD)/%,$(SHARED_BUILD)/%,$(filter-out $^,$(SERVER) $(API)) $(BUILD)/libgridward.a) $(LIBS)

$(BUILD)/kernels: $(call objects_of,tests/system/kernels.c tests/support/families.c tests/support/floors.c) $(CORE)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(SUPPORT) $(PRODUCT)
	@$(LINK) -fsanitize=fuzzer

PEERS := $(call objects_of,$(call sources_in,tests/bench/peers)) $(BUILD)/obj/tests/bench/peers/maxflow.o

$(BUILD)/obj/%.o: %.cpp $(BUILD)/flags
	@mkdir -p $(@D)
	$(CXX) -Itests -Icore/include $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags maxflow)) \
	    -DNDEBUG -Wall -Wextra $(CFLAGS) -c $< -o $@

$(BUILD)/bench-%: $(BUILD)/obj/tests/bench/%.o $(PEERS) $(SUPPORT) $(PRODUCT)
	@$(LINK) -ligraph -lbtf -lcxsparse -lstdc++

.PRECIOUS: $(BUILD)/obj/%.o
