# A real sshd on loopback, and an ssh on the PATH that knows it as the hosts far*.
# Nothing listens for the host "dead". The far side's temporary folder is $FAR_TMP.

write_ssh_settings() {
	cat >sshd_config <<-END
		ListenAddress 127.0.0.1:$1
		HostKey $PWD/host_key
		AuthorizedKeysFile $PWD/key.pub
		PidFile $PWD/sshd.pid
		StrictModes no
		SetEnv "TMPDIR=$FAR_TMP"
	END
	cat >ssh_config <<-END
		Host dead
		ProxyCommand false
		Host *
		HostName 127.0.0.1
		Port $1
		IdentityFile $PWD/key
		IdentitiesOnly yes
		IdentityAgent none
		BatchMode yes
		HostKeyAlias far
		UserKnownHostsFile $PWD/known_hosts
	END
}

start_sshd() {
	needs ssh
	[ -x /usr/sbin/sshd ] || skip "needs sshd"
	# As root it wants the folder that its package's service makes.
	if [ "$(id -u)" = 0 ]; then mkdir -p /run/sshd; fi
	FAR_TMP="$PWD/far tmp"
	mkdir "$FAR_TMP"
	ssh-keygen -q -t ed25519 -N '' -f host_key
	ssh-keygen -q -t ed25519 -N '' -f key
	echo "far $(cat host_key.pub)" >known_hosts
	printf '#!/bin/sh\necho $$ >"%s/ssh.pid"\nexec %s -F "%s/ssh_config" "$@"\n' "$PWD" "$(command -v ssh)" "$PWD" >ssh.sh
	stand_in ssh ssh.sh
	# It writes its process id only once it has the port.
	for _ in 1 2 3 4 5; do
		write_ssh_settings $((20000 + RANDOM % 10000))
		/usr/sbin/sshd -f "$PWD/sshd_config" -E "$PWD/sshd.log" 3>&-
		eventually grep -qE 'Server listening|Cannot bind' sshd.log
		if grep -q 'Server listening' sshd.log; then break; fi
		rm sshd.log
	done
	eventually test -s sshd.pid
}

teardown() {
	if [ -s "$BATS_TEST_TMPDIR/sshd.pid" ]; then kill "$(cat "$BATS_TEST_TMPDIR/sshd.pid")"; fi
}
