# The base job's fetch-output role publishes ~/zuul-output/logs, under each host's name if there are several.
- name: Deploy, and gate on the bootstrap
  # One node deploys, however many the job has.
  hosts: all[0]
  vars:
    output: "{{ ansible_facts.user_dir }}/zuul-output/logs"
    folder: "{{ output }}/bootgate"
    published: "{{ inventory_hostname ~ '/' if groups['all'] | length > 1 else '' }}bootgate"
    scenario: "{{ ['--scenario', bootgate_scenario] if bootgate_scenario else [] }}"
    flags: >-
      {{ (['--retry', './deploy.sh'] if bootgate_retry else [])
      + (['--report-only'] if bootgate_report_only else [])
      + (['--allow-inconclusive'] if bootgate_allow_inconclusive else []) }}
  tasks:
    - name: Deploy
      ansible.builtin.command:
        cmd: ./deploy.sh
        chdir: "{{ zuul.project.src_dir }}"
      register: deploy
      ignore_errors: true

    - name: Remove the logs of an earlier deploy on this node
      ansible.builtin.file:
        path: "{{ output }}/control-plane"
        state: absent

    - name: Collect the logs, and leave it to the gate to say what is lacking
      ansible.builtin.command:
        argv: [bootgate, collect, "{{ output }}/control-plane"]
      failed_when: false

    - name: Check the bootstrap
      ansible.builtin.command:
        argv: "{{ ['bootgate', 'gate', bootgate_baseline, '--run', output ~ '/control-plane', '--out', folder] + scenario + flags }}"
        chdir: "{{ zuul.project.src_dir }}"
      environment:
        ZUUL_COMMIT: "{{ zuul.newrev | default(zuul.commit_id) | default('') }}"
        ZUUL_BRANCH: "{{ zuul.branch | default('') }}"
        ZUUL_UUID: "{{ zuul.build }}"
      register: gate
      failed_when: false

    - name: Add a run that passes to the baseline
      when: bootgate_propose and deploy is succeeded
      ansible.builtin.shell:
        cmd: bootgate update "$FOLDER/timeline.json" --baseline "$BASELINE" {{ scenario | map('quote') | join(' ') }} && cp "$BASELINE" "$FOLDER/baseline.yaml"
        chdir: "{{ zuul.project.src_dir }}"
      environment:
        FOLDER: "{{ folder }}"
        BASELINE: "{{ bootgate_baseline }}"
      register: update
      failed_when: false

    - name: Link to the report and the timeline
      zuul_return:
        data:
          zuul:
            artifacts:
              - {name: Bootstrap report, url: "{{ published }}/report.html"}
              - {name: Bootstrap timeline, url: "{{ published }}/timeline.json"}

    - name: Link to the proposed baseline
      when: update.rc | default(1) == 0
      zuul_return:
        data:
          zuul:
            artifacts:
              - {name: Proposed baseline, url: "{{ published }}/baseline.yaml"}

    - name: Fail with the verdict
      when: gate.rc != 0 or deploy is failed
      ansible.builtin.fail:
        msg: "{{ gate.stdout }}{{ gate.stderr }}"
