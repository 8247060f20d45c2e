package ignition

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/coreos/ign-converter/translate/v23tov30"
	v22 "github.com/coreos/ignition/config/v2_2"
	v23 "github.com/coreos/ignition/config/v2_3"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

type object = map[string]any

// randomSpec2 draws each field from a few values, mostly valid ones.
func randomSpec2(random *rand.Rand) []byte {
	pick := func(values ...any) any { return values[random.IntN(len(values))] }
	rarely := func(value, usual any) any {
		if random.IntN(30) == 0 {
			return value
		}
		return usual
	}
	some := func(entry func() object) (list []object) {
		for range random.IntN(3) {
			list = append(list, entry())
		}
		return list
	}
	version := pick("2.2.0", "2.2.0", "2.1.0")
	newer := func(value any) any { return map[any]any{"2.2.0": value}[version] }
	node := func(paths ...any) object {
		return object{"filesystem": rarely("var", "root"), "path": rarely("/l/a", pick(paths...)), "overwrite": newer(pick(nil, true, false)),
			"user": pick(nil, object{}, object{"id": 0}, object{"name": "core"}), "group": pick(nil, object{"id": 5})}
	}
	with := func(o object, key string, value any) object {
		o[key] = value
		return o
	}
	data, _ := json.Marshal(object{
		"ignition": object{"version": version, "timeouts": pick(nil, object{"httpTotal": 0}),
			"config":   pick(nil, object{"append": []object{{"source": "data:,x"}}}, object{"replace": object{"source": "https://example.com"}}),
			"security": newer(pick(nil, object{"tls": object{"certificateAuthorities": []object{{"source": "data:,ca"}}}}))},
		"networkd": rarely(object{"units": []object{{"name": "a.network"}}}, pick(nil, object{})),
		"passwd": object{"groups": pick(nil, []object{{"name": "g", "gid": 0, "system": false}}), "users": some(func() object {
			return object{"name": "core", "sshAuthorizedKeys": pick(nil, []string{"a", "b"}, []string{"b"}), "passwordHash": pick(nil, "", "x"),
				"shell": pick("", "/bin/sh"), "system": pick(false, true), "groups": pick(nil, []string{"wheel"}), "create": rarely(object{}, nil)}
		})},
		"systemd": object{"units": some(func() object {
			return object{"name": pick("a.service", "b.timer"), "enable": rarely(true, false), "enabled": pick(nil, true, false), "mask": pick(true, false),
				"contents": pick("", "[Unit]\n"), "dropins": some(func() object {
					return object{"name": pick("1.conf", "2.conf", "3.conf"), "contents": pick("", "[Unit]\n")}
				})}
		})},
		"storage": object{
			"files": some(func() object {
				f := with(with(node("/a", "/b", "/c//d/"), "mode", pick(nil, 0, 420)), "append", newer(pick(false, false, true)))
				return with(f, "contents", pick(nil, object{"source": "data:,x"}, object{"source": "data:,x", "compression": "gzip"}))
			}),
			"directories": some(func() object { return with(node("/d", "/e/", "/f", "/g"), "mode", pick(nil, 493, 0o1777)) }),
			"links":       some(func() object { return with(with(node("/l", "/m", "/n"), "target", "/t"), "hard", pick(true, false)) }),
			"filesystems": rarely([]object{{"name": "var", "path": "/var"}}, pick(nil, []object{{"name": "root", "path": "/sysroot"}})),
			"raid":        pick(nil, []object{{"name": "r", "level": "raid1", "devices": []string{"/dev/a"}, "spares": pick(0, 1)}}),
			"disks": pick(nil, []object{{"device": "/dev/a", "wipeTable": pick(true, false),
				"partitions": rarely([]object{{"label": "p", "size": pick(8, 0)}}, nil)}}),
		},
	})
	return data
}

func byConverter(raw []byte) *Config {
	config, said, err := v22.Parse(raw)
	if err != nil || said.IsFatal() {
		return nil
	}
	config.Storage.Files, config.Systemd.Units, config.Passwd.Users = lastFiles(config.Storage.Files), lastUnits(config.Systemd.Units), oneUser(config.Passwd.Users)
	converted, err := v23tov30.Translate(v23.Translate(config), nil)
	if err != nil {
		return nil
	}
	return Ptr(from30(converted))
}

func TestSpec2ConvertsAsTheConverterDoes(t *testing.T) {
	random, converted := rand.New(rand.NewPCG(1, 2)), 0
	for range 600 {
		raw := randomSpec2(random)
		got, said := Parse(raw, true)
		if got != nil {
			converted++
		}
		if got, want := string(doc.Encode(got).JSON()), string(doc.Encode(byConverter(raw)).JSON()); got != want {
			t.Fatalf("config %s\n got %s\nwant %s\nreport %v", raw, got, want, said.Errors)
		}
	}
	if converted < 150 {
		t.Errorf("only %d configs were valid, so little was compared", converted)
	}
}
