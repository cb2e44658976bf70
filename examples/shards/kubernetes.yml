# The image is yours: a JDK, holdfast on the PATH, and the built project in /project.
# When the Job is complete, run `holdfast merge /shards` wherever the volume is mounted.
apiVersion: batch/v1
kind: Job
metadata:
  name: holdfast-explore
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: explore
          image: registry.example.com/my-project:latest
          workingDir: /project
          command:
            - sh
            - -c
            - holdfast explore --steps 20000 --jobs 2 --shard "`expr $JOB_COMPLETION_INDEX + 1`/4"
          resources:
            requests: { cpu: "2", memory: 3Gi }
            limits: { memory: 3Gi }
          volumeMounts:
            - name: shards
              mountPath: /project/.holdfast/shards
      volumes:
        - name: shards
          persistentVolumeClaim:
            # It must allow ReadWriteMany.
            claimName: holdfast-shards
