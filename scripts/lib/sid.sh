# shellcheck shell=bash
# Programs that only Debian sid has, each in a chroot under .tools. It follows common.sh.

# unpack_sid NAME PACKAGE...: unpacks the packages, and all that they need, into that chroot. Nothing is configured,
# which these programs do not need, so it takes neither root nor debootstrap.
unpack_sid() {
  local folder=${root:?}/.tools/$1 state mirror part package
  [[ -e $folder/.complete ]] && return
  has apt-get || return 1
  echo "Unpacking ${*:2} from Debian sid"
  # shellcheck disable=SC2016 # apt fills it in.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || return 1
  state=$folder.apt
  rm -rf "$folder" "$state"
  mkdir -p "$state"/{lists,archives}/partial "$folder"/{proc,dev,tmp}
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$state/sources.list"
  touch "$state/status"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$state/lists" -o "Dir::State::Status=$state/status" -o "Dir::Cache=$state"
    -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3)
  "${apt[@]}" update && "${apt[@]}" install -y --download-only --no-install-recommends coreutils dash "${@:2}" || return
  for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$folder" || return; done
  for part in bin lib lib64 sbin; do [[ -e $folder/$part ]] || ln -s "usr/$part" "$folder/$part"; done
  # Godot reports an error without these.
  mkdir -p "$folder/etc/ssl/certs" && cp /etc/ssl/certs/ca-certificates.crt "$_"
  echo "127.0.0.1 localhost" >"$folder/etc/hosts"
  echo "hosts: files" >"$folder/etc/nsswitch.conf"
  rm -rf "$state"
  touch "$folder/.complete"
}
