# The base job's fetch-output role publishes ~/zuul-output/logs.
- name: Deploy, and gate on the bootstrap
  hosts: all
  vars:
    output: "{{ ansible_facts.user_dir }}/zuul-output/logs"
    folder: "{{ output }}/bootgate"
  tasks:
    - name: Deploy
      ansible.builtin.command:
        cmd: ./deploy.sh
        chdir: "{{ zuul.project.src_dir }}"

    - name: Collect the logs, and leave it to the gate to say what is lacking
      ansible.builtin.command:
        argv: [bootgate, collect, "{{ output }}/control-plane"]
      failed_when: false

    - name: Check the bootstrap
      ansible.builtin.command:
        argv: [ci/gate.sh, "{{ output }}/control-plane", "{{ bootgate_baseline }}", "{{ folder }}"]
        chdir: "{{ zuul.project.src_dir }}"
      environment:
        BOOTGATE_REPORT_ONLY: "{{ 'true' if bootgate_report_only else 'false' }}"
        BOOTGATE_ALLOW_INCONCLUSIVE: "{{ 'true' if bootgate_allow_inconclusive else 'false' }}"
      register: gate
      failed_when: false

    - name: Add a run that passes to the baseline
      when: bootgate_propose
      ansible.builtin.shell:
        cmd: bootgate update "$FOLDER/timeline.json" --baseline "$BASELINE" && cp "$BASELINE" "$FOLDER/baseline.yaml"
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
              - {name: Bootstrap report, url: bootgate/report.html}
              - {name: Bootstrap timeline, url: bootgate/timeline.json}

    - name: Link to the proposed baseline
      when: bootgate_propose and update.rc == 0
      zuul_return:
        data:
          zuul:
            artifacts:
              - {name: Proposed baseline, url: bootgate/baseline.yaml}

    - name: Fail with the verdict
      when: gate.rc != 0
      ansible.builtin.fail:
        msg: "{{ gate.stdout }}{{ gate.stderr }}"
