# Makes the redirect nodes a StatefulSet, so that each spool is on a volume that outlives its pod.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: redirect}
    options: {allowKindChange: true}
    patch: |-
      - {op: replace, path: /kind, value: StatefulSet}
      - {op: remove, path: /spec/strategy}
      - {op: remove, path: /spec/progressDeadlineSeconds}
      - {op: add, path: /spec/serviceName, value: redirect}
      - {op: add, path: /spec/podManagementPolicy, value: Parallel}
      - {op: test, path: /spec/template/spec/volumes/1/name, value: spool}
      - {op: remove, path: /spec/template/spec/volumes/1}
      - op: add
        path: /spec/volumeClaimTemplates
        value:
          - metadata:
              name: spool
            spec:
              accessModes: [ReadWriteOnce]
              resources:
                requests: {storage: 2Gi}
  - target: {kind: HorizontalPodAutoscaler, name: redirect}
    patch: |-
      - {op: replace, path: /spec/scaleTargetRef/kind, value: StatefulSet}
